import { DeliveryError, type DeliveryErrorCode, type Finish } from '../delivery/deliveryError.js';
import { NoAnswerError } from '../filters/answerCheck.js';
import { ChannelError, type Content, type Receipt } from '../model/index.js';
import { ProviderError } from '../sources/providerError.js';
import { messageOf } from '../support/redact.js';
import { StallError } from './stallError.js';

export interface SentReply<C extends Content = Content> {
  /** The answer as the model wrote it, without reasoning, control tokens or void text. A blank line parts its text parts. */
  readonly markdown: string;
  /** The Markdown of what the chat shows, for the conversation's history. */
  readonly seen: string;
  readonly receipts: readonly Receipt<C>[];
  /** Whether `signal`, `cancel`, a newer reply or the platform's stop button cut anything short. */
  readonly stopped: boolean;
  /** How the model's last response ended. */
  readonly finish: Finish;
}

/** Where an error began: in the source, or in a user's `filter` or `transform`. */
export type Culprit = 'source' | 'filter';

/** The error of a reply that failed, with all that is known of the reply. */
export function replyError(cause: unknown, culprit: Culprit | undefined, reply: SentReply): DeliveryError {
  const { markdown, seen, receipts } = reply;
  const finish = finishOf(cause) ?? reply.finish;
  if (cause instanceof DeliveryError && !culprit) return cause.with({ markdown, finish });
  const blamed = culprit === 'source' || cause instanceof StallError;
  const what = blamed ? "The reply's source failed" : 'The reply could not be made into messages';
  const code = culprit === 'filter' ? culprit : codeOf(cause);
  const known = { code, seen, markdown, finish, cause };
  return new DeliveryError(`${what}: ${messageOf(cause)}`, receipts, [], known);
}

function finishOf(cause: unknown): Finish | undefined {
  if (!(cause instanceof ProviderError)) return undefined;
  return cause.reason === 'blocked' ? 'refusal' : cause.reason === 'length' ? 'length' : undefined;
}

function codeOf(cause: unknown): DeliveryErrorCode {
  if (cause instanceof StallError) return 'stalled';
  if (cause instanceof NoAnswerError || finishOf(cause) === 'length') return 'no-answer';
  if (finishOf(cause) === 'refusal') return 'refusal';
  return cause instanceof ChannelError ? 'channel' : 'source';
}
