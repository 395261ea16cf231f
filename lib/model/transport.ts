import type { ObservableInput } from 'rxjs';
import type { Content, Message } from './messages.js';
import type { Target } from './target.js';

/** One request to a platform: a promise in a bot, a cold marble in a test. Unsubscribing should abort it. */
export type Call = ObservableInput<unknown>;
/** A request that makes a message, and gives its id. */
export type Sent = ObservableInput<{ readonly id: string }>;

export type CallName = 'send' | 'edit' | 'remove' | 'draft' | 'typing' | 'startStream' | 'appendStream' | 'stopStream';

/** At most `calls` in any `perMs`, among all the replies that name `key`. A key has one rate, and holds no secret. */
export interface Rate {
  readonly key: string;
  readonly calls: number;
  readonly perMs: number;
  /** Makes it a token bucket: this many calls may go at once, and they come back one by one, `calls` in each `perMs`. */
  readonly burst?: number | undefined;
}

/** What a failed call means. `reason` goes into errors and notes, so it names the cause and holds no secret. */
export type Failure = { readonly reason?: string | undefined } & FailureKind;

type FailureKind =
  /** Throttled. Pauses `keys`, by default all those of the call. */
  | { readonly kind: 'wait'; readonly ms: number; readonly keys?: readonly string[] | undefined }
  /** It had no effect, and may work later. */
  | { readonly kind: 'retry' }
  /** It may have had its effect, and may work later. */
  | { readonly kind: 'unsure' }
  /** An edit that changes nothing, which is as good as done. */
  | { readonly kind: 'unchanged' }
  /** The message to change was deleted, or its stream has expired. */
  | { readonly kind: 'gone' }
  | { readonly kind: 'tooLong' }
  | { readonly kind: 'badMarkup' }
  /** The reader pressed the platform's stop button. */
  | { readonly kind: 'stopped' }
  /** Trying again will not help. */
  | { readonly kind: 'fatal' };

export interface SendOptions {
  /** Whether to quote the message that is being answered. */
  readonly reply: boolean;
  /** The same for every try of one message. At most 25 characters. */
  readonly nonce: string;
  /** Set once the platform has refused the markup: send only `text`, and have none parsed in it. */
  readonly plain?: true;
}

/** `text` is what to add. `content` is the whole message so far, whose unsettled end has not been added yet. */
interface Stream<C extends Content> {
  start(text: string, content: C, options: SendOptions): Sent;
  append(id: string, text: string, content: C): Call;
  stop(id: string): Call;
}

/**
 * One conversation on one platform. It makes single calls and says what their errors mean; order, pacing, retries and
 * fallbacks are `deliver`'s. Only `channel`, `chat` and `send` are needed.
 */
export interface Transport<C extends Content = Content> extends Target<C> {
  send(content: C, options: SendOptions): Sent;
  /** Names the chat and thread, among all of a process's, so that its replies can take turns. It holds no secret. */
  readonly conversation?: string | undefined;
  /** Whether a second `send` with the same nonce returns the first message and makes no other, for two minutes. */
  readonly idempotent?: boolean | undefined;
  readonly editing?: { edit(id: string, content: C): Call; remove(id: string): Call } | undefined;
  /** A preview that is no message. It lapses unless shown again within `everyMs`. One `key` has one at a time. */
  readonly draft?: { readonly key: string; readonly everyMs: number; show(content: C): Call } | undefined;
  /** A message that can only be appended to until it is stopped. Needs `editing`, to mend it. */
  readonly stream?: Stream<C> | undefined;
  readonly typing?: { readonly everyMs: number; show(): Call } | undefined;
  rates?(call: CallName): readonly Rate[];
  /** Without it, every error is fatal. */
  classify?(error: unknown, call: CallName): Failure;
  /** How long a call that matters may take before it counts as `unsure`. Defaults to 30 seconds. */
  readonly timeoutMs?: number | undefined;
}

/** The options that every built-in transport takes. */
export interface TransportOptions<Extra> {
  /** Whether the platform may fetch and show a preview of a link. Defaults to false. */
  readonly linkPreview?: boolean | undefined;
  /** Further parameters of the platform's send call. */
  readonly extra?: Extra | undefined;
  /** The account whose settings apply, in a configuration that has several. */
  readonly account?: string | undefined;
}

export interface Receipt<C extends Content = Content> {
  readonly message: Message<C>;
  readonly id: string;
  /** The platform could not say whether an earlier try got through, so the chat may also show that one. */
  readonly maybeRepeated: boolean;
}
