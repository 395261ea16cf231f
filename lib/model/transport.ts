import type { ObservableInput } from 'rxjs';
import type { Button, ReplyFile, ToolUse } from './files.js';
import type { Content, Message } from './messages.js';
import type { Target } from './target.js';

/** One request to a platform: a promise in a bot, a cold marble in a test. Unsubscribing should abort it. */
export type Call = ObservableInput<unknown>;
/** A request that makes a message, and gives its id. */
export type Sent = ObservableInput<{ readonly id: string }>;

export type CallName =
  | 'send'
  | 'edit'
  | 'remove'
  | 'draft'
  | 'typing'
  | 'startStream'
  | 'appendStream'
  | 'stopStream'
  | 'streamTools'
  | 'upload'
  | 'buttons';

/** At most `calls` in any `perMs`, among all the replies that name `key`. A key has one rate, and holds no secret. */
export interface Rate {
  readonly key: string;
  readonly calls: number;
  readonly perMs: number;
  /** Makes it a token bucket: the platform takes this many calls at once, and `calls` come back in each `perMs`. */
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
  /** A file is too large, or of a type or shape that the platform refuses. */
  | { readonly kind: 'badFile' }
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
  /** They go under this message. Given only if the transport's `buttons.fit` allows. */
  readonly buttons?: readonly Button[];
}

export interface UploadOptions<C extends Content = Content> extends Pick<SendOptions, 'reply' | 'nonce'> {
  /** Set if the file is to go as a document, or once the platform has refused it as a picture, audio or video. */
  readonly asDocument?: true;
  /** The file's caption, rendered by the channel. Given only if the transport's `captions.fit` allows. */
  readonly caption?: C;
}

/** An image of an album. It has a caption only if the transport's `captions.fit` allows. */
export interface AlbumItem<C extends Content = Content> {
  readonly file: ReplyFile;
  readonly caption?: C | undefined;
}

/** How several images are posted at once. For `rates` and `classify`, `send` is an `upload`. */
interface Albums<C extends Content> {
  /** Whether these can share an album. It is asked about the first image alone, and again with each further one. */
  fit(items: readonly AlbumItem<C>[]): boolean;
  /** Posts two or more, all or none, and gives an id for each. Images that share one message share its id. */
  send(
    items: readonly AlbumItem<C>[],
    options: Pick<SendOptions, 'reply' | 'nonce'>,
  ): ObservableInput<{ readonly ids: readonly string[] }>;
}

/** How buttons get under a message. */
interface Buttons<C extends Content> {
  /** Throws for buttons that the platform would refuse. It is called before any of them is sent. */
  check(buttons: readonly Button[]): void;
  /** Whether a `send` of this content can carry them. By default it can. If not, they get a message of their own. */
  fit?(content: C): boolean;
  /** Puts them under a text message that is already there. Without it, such a message is followed by one for them. */
  add?(id: string, content: C, buttons: readonly Button[]): Call;
}

/** A `nonce` is the same for every try of one change, and new for each change. */
interface Editing<C extends Content> {
  edit(id: string, content: C, options: Pick<SendOptions, 'nonce'>): Call;
  remove(id: string, options: Pick<SendOptions, 'nonce'>): Call;
  /** Whether an edit could not show all of this finished message. It is then sent, and its preview removed. */
  needsNewMessage?(content: C): boolean;
  /** How often the platform lets one message be edited. The last edit is kept for the finished message. */
  readonly maxEdits?: number | undefined;
}

/** `text` is what to add. `content` is the whole message so far, whose unsettled end has not been added yet. */
interface Stream<C extends Content> {
  start(text: string, content: C, options: SendOptions): Sent;
  append(id: string, text: string, content: C): Call;
  /** For a `whole` stream, `content` is the finished message. It is missing when the stream is only being closed. */
  stop(id: string, content?: C): Call;
  /**
   * For a stream that takes all its text each time, which is then what `text` is. If it `extends`, each text begins with
   * the one before. If it `revises`, each is the newest draft. Either way the last comes with `stop`.
   */
  readonly whole?: 'extends' | 'revises' | undefined;
  /** Shows the tools that have started, changed or ended since the last call. With no `id`, it starts a stream for them. */
  tools?(id: string | undefined, changed: readonly ToolUse[], options: SendOptions): Sent;
}

/**
 * One conversation on one platform. It makes single calls and says what their errors mean; order, pacing, retries and
 * fallbacks are `deliver`'s. Only `channel`, `chat` and `send` are needed.
 */
export interface Transport<C extends Content = Content> extends Target<C> {
  send(content: C, options: SendOptions): Sent;
  /** Names the chat and thread, the same in each process of a bot, so that its replies can take turns. It holds no secret. */
  readonly conversation?: string | undefined;
  /** Whether a second `send` or `stream.start` with one nonce returns the first's message. `true` is for two minutes. */
  readonly idempotent?: boolean | { readonly forMs: number } | undefined;
  readonly editing?: Editing<C> | undefined;
  /** A preview that is no message. It lapses unless shown again within `everyMs`. One `key` has one at a time. */
  readonly draft?: { readonly key: string; readonly everyMs: number; show(content: C): Call } | undefined;
  /** A message that grows by the platform's own means until it is stopped. Only `editing` can mend or remove it. */
  readonly stream?: Stream<C> | undefined;
  /** Sends a file as a picture, audio or video where it can. It ends once later messages cannot overtake it. */
  upload?(file: ReplyFile, options: UploadOptions<C>): Sent;
  /** Says whether an `upload` of a file can carry a caption. Without it, every caption follows as a message. */
  readonly captions?: { fit(caption: C, file: ReplyFile): boolean } | undefined;
  /** Needs `upload`, by which the images of a refused album go on. */
  readonly albums?: Albums<C> | undefined;
  readonly buttons?: Buttons<C> | undefined;
  /** Adds a mention of the user whom the bot has named. It is applied to one message of a reply, for which room is left. */
  readonly mention?: { add(content: C): C } | undefined;
  /** For a transport that changes text to get it through, as by masking: what the message `id` shows in place of `text`. */
  shownText?(id: string, text: string): string;
  /** The most messages that one reply may have. Where a removed message still counts, make it a getter that goes down. */
  readonly maxMessages?: number | undefined;
  /** A sign of work, shown again within `everyMs`. One that would outlast the reply has `hide`, which is called at its end. */
  readonly typing?: { readonly everyMs: number; show(): Call; hide?(): Call } | undefined;
  rates?(call: CallName): readonly Rate[];
  /** Without it, every error is fatal. */
  classify?(error: unknown, call: CallName): Failure;
  /** How long a call that matters may take before it counts as `unsure`. Defaults to 30 seconds. */
  readonly timeoutMs?: number | undefined;
}

/** The options that the built-in transports share. Teams and Google Chat have no `linkPreview`. */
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
  /** The caption that the file carried. One that followed as a message has a receipt of its own. */
  readonly caption?: Message<C>;
  /** The reader got only the name of `message.file`. */
  readonly fileNotSent?: true;
  /** On the file that `maxMessages` made of the rest of a reply: the messages that it stands for. */
  readonly holds?: readonly Message<C>[];
}
