import { noop, Subject, tap, type OperatorFunction, type MonoTypeOperatorFunction } from 'rxjs';
import { DeliveryError, type DeliveryErrorCode, type Finish } from '../delivery/deliveryError.js';
import type { DeliveryResult } from '../delivery/hooks.js';
import { NoAnswerError } from '../filters/noAnswer.js';
import { ChannelError, OpenApprovals } from '../model/index.js';
import type { Approval, Content, Message, Receipt, ReplyEvent, ReplyInput, StoppedBy } from '../model/index.js';
import { ProviderError } from '../sources/providerError.js';
import { observe } from '../support/inspectable.js';
import { messageOf } from '../support/redact.js';
import { LimitError } from './limitError.js';
import { StallError } from './stallError.js';
import { Transcript } from './transcript.js';

export interface SentReply<C extends Content = Content> {
  /** The answer as the model wrote it, without reasoning, control tokens or void text. A blank line parts its text parts. */
  readonly markdown: string;
  /** The Markdown of what the chat shows, for the conversation's history. */
  readonly seen: string;
  readonly receipts: readonly Receipt<C>[];
  /** The finished messages that were not sent, after a cancel or for lack of room. They can go through `deliver` later. */
  readonly undelivered: readonly Message<C>[];
  /** Whether `signal`, `cancel`, a newer reply or the platform's stop button cut anything short. */
  readonly stopped: boolean;
  /** Which of those it was. */
  readonly stoppedBy?: StoppedBy;
  /** How the model's last response ended. */
  readonly finish: Finish;
  /** The requests for approval on which the reply ended. If there are any, `finish` is `paused`. */
  readonly approvals: readonly Approval[];
}

/** What is known of a reply once the model is done, and before its last messages have arrived. */
export type ReplyOutcome = Pick<SentReply, 'markdown' | 'finish' | 'approvals'>;

/** Takes down what happens in one reply, to make its result or its error. */
export class ReplyRecord<C extends Content> {
  isModelDone = false;
  private hasModelCompleted = false;
  private finish: Finish = 'complete';
  private readonly transcript = new Transcript();
  private readonly approvals = new OpenApprovals();
  /** What each request asked to run with, before a `filter` hid anything of that from the reader. */
  private readonly inputs = new Map<string, unknown>();
  /** Where each error began: in the source, or in a user's `filter` or `transform`. */
  private readonly culprits = new Map<unknown, 'source' | 'filter'>();
  private delivery: DeliveryResult<C> = { seen: '', receipts: [], undelivered: [], stoppedBy: undefined };

  readonly blameUser = (error: unknown): void => void this.culprits.set(error, 'filter');
  readonly takeLoop = (): void => {
    this.finish = 'loop';
    this.isModelDone = true;
  };
  readonly takeDelivery = (result: DeliveryResult<C>): void => void (this.delivery = result);

  watchModel(): MonoTypeOperatorFunction<ReplyInput> {
    return tap({
      next: (input) => {
        if (typeof input !== 'object') return;
        if (input?.type === 'message_end') this.finish = input.finish ?? 'complete';
        else if (input?.type === 'approval' && input.input !== undefined) this.inputs.set(input.id, input.input);
      },
      error: (error: unknown) => {
        this.isModelDone = true;
        this.culprits.set(error, 'source');
      },
      complete: () => (this.isModelDone = this.hasModelCompleted = true),
    });
  }

  /** With `cite`, sources are not yet in the text that passes here, so the transcript's own copy has to go through that. */
  watchAnswer(cite?: OperatorFunction<ReplyInput, ReplyEvent>): MonoTypeOperatorFunction<ReplyEvent> {
    const next = (event: ReplyEvent): void => {
      this.transcript.add(event);
      this.approvals.hear(event);
    };
    if (!cite) return observe(next);
    const copy = new Subject<ReplyEvent>();
    copy.pipe(cite).subscribe({ next, error: noop });
    return tap({
      next: (event) => copy.next(event),
      error: (error: unknown) => copy.error(error),
      complete: () => copy.complete(),
    });
  }

  /** `wasStopped` says whether to take a model that is not done for stopped. */
  outcome(wasStopped: boolean): ReplyOutcome {
    const finish = wasStopped && !this.isModelDone ? 'stopped' : this.finish;
    const approvals = (this.hasModelCompleted ? this.approvals.list : []).map((approval) =>
      this.inputs.has(approval.id) ? { ...approval, input: this.inputs.get(approval.id) } : approval,
    );
    return { markdown: this.transcript.markdown(), finish: approvals.length > 0 ? 'paused' : finish, approvals };
  }

  result(): SentReply<C> {
    const { seen, receipts, undelivered, stoppedBy } = this.delivery;
    const stop = stoppedBy ? { stopped: true, stoppedBy } : { stopped: false };
    return { ...this.outcome(stoppedBy !== undefined), seen, receipts, undelivered, ...stop };
  }

  /** The error of a reply that failed, with all that is known of the reply. */
  errorFor(cause: unknown): DeliveryError {
    const { markdown, seen, receipts, undelivered, approvals, finish: lastFinish } = this.result();
    const culprit = this.culprits.get(cause);
    const isLimit = cause instanceof LimitError || cause instanceof StallError;
    const wasStopped = !this.isModelDone && (isLimit || cause instanceof DeliveryError);
    const finish = finishOf(cause) ?? (wasStopped ? 'stopped' : lastFinish);
    if (cause instanceof DeliveryError && !culprit) return cause.with({ markdown, finish, approvals });
    const isModels = culprit === 'source' || (!culprit && cause instanceof StallError);
    const what = isModels ? "The reply's source failed" : 'The reply could not be made into messages';
    const code = culprit === 'filter' && !(cause instanceof StallError) ? culprit : codeOf(cause);
    const known = { code, seen, markdown, finish, approvals, cause };
    return new DeliveryError(`${what}: ${messageOf(cause)}`, receipts, undelivered, known);
  }
}

function finishOf(cause: unknown): Finish | undefined {
  if (!(cause instanceof ProviderError)) return undefined;
  return cause.reason === 'blocked' ? 'refusal' : cause.reason === 'length' ? 'length' : undefined;
}

function codeOf(cause: unknown): DeliveryErrorCode {
  if (cause instanceof StallError) return 'stalled';
  if (cause instanceof LimitError) return 'too-long';
  if (cause instanceof NoAnswerError || finishOf(cause) === 'length') return 'no-answer';
  if (finishOf(cause) === 'refusal') return 'refusal';
  return cause instanceof ChannelError ? 'channel' : 'source';
}
