import type { Update } from '../../index.js';

/** An update, with its time since the model began and its size in the channel's unit. */
export type Arrival = Update & { readonly atMs: number; readonly size: number };

/** A way to show a replay. */
export interface View {
  show(arrival: Arrival): void;
  /** The reply is complete. */
  end?(): void;
}
