import type { Approval, Message, Receipt } from '../model/index.js';
import { redact, withoutSecrets } from '../support/redact.js';
import { sentence } from '../support/text.js';

export type DeliveryErrorCode =
  /** The platform refused a message for good: as too long, for its markup, for a chat that is gone, or otherwise. */
  | 'too-long'
  | 'bad-markup'
  | 'gone'
  | 'rejected'
  /** The platform went on asking for waits, or went on failing. */
  | 'rate-limited'
  | 'unavailable'
  /** The reply's source, its `filter` or `transform`, its channel, or its transport or budget threw. */
  | 'source'
  | 'filter'
  | 'channel'
  | 'transport'
  /** Buttons that came during the reply were not valid, or too long for the platform. The rest was delivered. */
  | 'buttons'
  /** The model fell silent, refused in mid-answer, or gave no answer. */
  | 'stalled'
  | 'refusal'
  | 'no-answer';

/** How a model's last response ended. */
export type Finish = 'complete' | 'length' | 'refusal' | 'stopped' | 'paused' | 'loop';

export interface DeliveryErrorOptions extends ErrorOptions {
  readonly code?: DeliveryErrorCode | undefined;
  readonly seen?: string | undefined;
  readonly markdown?: string | undefined;
  readonly finish?: Finish | undefined;
  readonly approvals?: readonly Approval[] | undefined;
}

/** A reply did not arrive whole. It says why, and holds what did arrive and what did not. */
export class DeliveryError extends Error {
  override readonly name = 'DeliveryError';
  /** What happened, and where possible what to do about it. */
  readonly reason: string;
  readonly code: DeliveryErrorCode;
  // Errors get logged, and a reply may quote a secret. So what holds its text is not enumerable.
  declare readonly receipts: readonly Receipt[];
  /** The rest of the reply, in order. The first may have arrived unconfirmed, or may show in part as a preview. */
  declare readonly undelivered: readonly Message[];
  /** The Markdown of what the chat shows. */
  declare readonly seen: string;
  /** The answer as the model wrote it, and how it ended. Only `sendReply` knows them. */
  declare readonly markdown: string | undefined;
  readonly finish: Finish | undefined;
  /** The requests on which the model ended. Some of their questions may be in the chat, or be sent later. */
  declare readonly approvals: readonly Approval[];

  constructor(
    reason: string,
    receipts: readonly Receipt[],
    undelivered: readonly Message[],
    { code = 'source', seen = '', markdown, finish, approvals = [], cause }: DeliveryErrorOptions = {},
  ) {
    const said = redact(reason);
    const tally = `${receipts.length} delivered (see .receipts), ${undelivered.length} not (see .undelivered)`;
    super(`${sentence(said)} Messages: ${tally}.`, cause === undefined ? {} : { cause: withoutSecrets(cause) });
    this.reason = said;
    this.code = code;
    this.finish = finish;
    for (const [key, value] of Object.entries({ receipts, undelivered, seen, markdown, approvals })) {
      Object.defineProperty(this, key, { value });
    }
  }

  /** The same failure, with more known about it. */
  with(known: DeliveryErrorOptions): DeliveryError {
    const { reason, receipts, undelivered, code, seen, markdown, finish, approvals, cause } = this;
    return new DeliveryError(reason, receipts, undelivered, {
      code,
      seen,
      markdown,
      finish,
      approvals,
      cause,
      ...known,
    });
  }
}
