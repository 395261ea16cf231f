import type { Transport } from '../model/index.js';
import type { DeliverSettings } from './options.js';

/** The arithmetic of `maxMessages`. `sent` is how many messages the reply has so far. */
export class Cap {
  private readonly most: number;
  /** The last places, which a file for the rest of the reply and a message for its buttons may need. */
  private readonly reserved: number;
  /** A platform may count a preview that has to make way for that file. */
  private readonly mostPreviewed: number;

  constructor(transport: Transport, { maxMessages, buttons }: DeliverSettings) {
    this.most = maxMessages;
    this.reserved = transport.upload ? 1 + Math.sign(buttons.length) : 0;
    this.mostPreviewed = Math.min(maxMessages, (transport.maxMessages ?? Infinity) - this.reserved);
  }

  /** How many more messages there may be. */
  room(sent: number): number {
    return this.most - sent;
  }

  /** Whether only the end of the reply can tell if the next message goes as it is. */
  isNear(sent: number): boolean {
    return this.room(sent) <= this.reserved;
  }

  allowsPreview(sent: number): boolean {
    return sent < this.mostPreviewed;
  }
}
