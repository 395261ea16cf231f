import type { Button, Update } from '../../index.js';

/** An update, with its size in the channel's unit and, in a replay, its time since the model began. */
export type Arrival = Update & { readonly atMs?: number | undefined; readonly size: number };

/** A way to show a reply's updates. */
export interface View {
  show(arrival: Arrival): void;
  /** The reply is complete, and these go under it. */
  end(buttons: readonly Button[]): void;
}
