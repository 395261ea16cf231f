import type { Button, Content, Message, Receipt, StoppedBy } from '../model/index.js';
import type { DraftDemand } from './draftDemand.js';

/** How a delivery ended. It holds the reply's messages, so it is no part of an event: events get logged. */
export interface DeliveryResult<C extends Content = Content> {
  /** The Markdown of what the chat shows. */
  readonly seen: string;
  readonly receipts: readonly Receipt<C>[];
  /** The finished messages that were not sent, in order. The first may have arrived unconfirmed. */
  readonly undelivered: readonly Message<C>[];
  readonly stoppedBy: StoppedBy | undefined;
}

/** What an operator that is built on `deliver` can hear. */
export interface DeliveryHooks<C extends Content = Content> {
  /** Takes the place of the `buttons` option. Give it whenever the reply may end on buttons, so that room is kept for them. */
  readonly lastButtons?: (() => readonly Button[]) | undefined;
  /** Is told when a draft could be shown. */
  readonly demand?: DraftDemand;
  /**
   * The reply has halted, and its source is about to be unsubscribed from. Messages that the source emits during this
   * call become `undelivered`. It is not called if the source had already ended, or was never opened.
   */
  onHalt?(this: void): void;
  /** Called once however the reply ends, even after an unsubscribe, just before the `settled` event. */
  onEnd?(this: void, result: DeliveryResult<C>): void;
}
