import type { Transport } from '../model/index.js';
import type { DeliverSettings } from './options.js';

/** The arithmetic of `maxMessages`. `sent` is how many messages the reply has so far. */
export class Cap {
  /** How many messages are kept free: one for a file with the rest of the reply, and one for its buttons. */
  private readonly reserved: number;

  constructor(
    private readonly transport: Transport,
    private readonly settings: DeliverSettings,
  ) {
    this.reserved = transport.upload ? (settings.buttons ? 2 : 1) : 0;
  }

  /** How many more messages there may be. */
  room(sent: number): number {
    return Math.max(0, Math.min(this.settings.maxMessages, this.platformMost) - sent);
  }

  /** Whether the next message must wait for the reply's end, which shows if it goes alone or in a file with the rest. */
  isNear(sent: number): boolean {
    return this.room(sent) <= this.reserved;
  }

  /** How many more messages there may be before only the reserved places are left. */
  unreserved(sent: number): number {
    return this.room(sent) - this.reserved;
  }

  /** No preview takes a reserved place, since the platform may count it even after it has been removed for the file. */
  allowsPreview(sent: number): boolean {
    return sent < this.settings.maxMessages && sent < this.platformMost - this.reserved;
  }

  private get platformMost(): number {
    return this.transport.maxMessages ?? Infinity;
  }
}
