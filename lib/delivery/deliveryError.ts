import type { Message, Receipt } from '../model/index.js';

/** A reply did not arrive whole. It says why, and holds what did arrive and what did not. */
export class DeliveryError extends Error {
  override readonly name = 'DeliveryError';

  constructor(
    /** What happened, and where possible what to do about it. */
    readonly reason: string,
    readonly receipts: readonly Receipt[],
    /** The rest of the reply, in order. The first may have arrived unconfirmed, or may show in part as a preview. */
    readonly undelivered: readonly Message[],
    options?: ErrorOptions,
  ) {
    const tally = `${receipts.length} delivered (see .receipts), ${undelivered.length} not (see .undelivered)`;
    super(`${reason}${/[.!?]$/.test(reason) ? '' : '.'} Messages: ${tally}.`, options);
  }
}
