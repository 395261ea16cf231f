import type { Transport } from '../model/index.js';
import type { DeliverSettings } from './options.js';

/** The arithmetic of `maxMessages`. `sent` is how many messages the reply has so far. */
export class Cap {
  /** The last places, which a file for the rest of the reply and a message for its buttons may need. */
  private readonly reserved: number;

  constructor(
    private readonly transport: Transport,
    private readonly settings: DeliverSettings,
  ) {
    this.reserved = transport.upload ? 1 + Math.sign(settings.buttons.length) : 0;
  }

  /** How many more messages there may be. */
  room(sent: number): number {
    return Math.max(0, Math.min(this.settings.maxMessages, this.platformMost) - sent);
  }

  /** Whether only the end of the reply can tell if the next message goes as it is. */
  isNear(sent: number): boolean {
    return this.room(sent) <= this.reserved;
  }

  /** A platform may count a preview that has to make way for the file. */
  allowsPreview(sent: number): boolean {
    return sent < this.settings.maxMessages && sent < this.platformMost - this.reserved;
  }

  private get platformMost(): number {
    return this.transport.maxMessages ?? Infinity;
  }
}
