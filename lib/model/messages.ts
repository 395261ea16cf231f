import type { CutReason } from './cutReason.js';
import type { Button, ReplyFile, ToolUse } from './files.js';
import type { ReadingChoice } from './reading.js';

/** Formatting kept beside the text, with `offset` and `length` in UTF-16 code units. */
export interface Entity {
  readonly type: string;
  readonly offset: number;
  readonly length: number;
  readonly url?: string;
  readonly language?: string;
}

/** Exactly what the platform is sent. A channel may add fields of its own, other than those of an update. */
export interface Content {
  readonly text: string;
  readonly entities?: readonly Entity[];
}

/** A stretch of a text part as the model wrote it, between two cuts. */
export interface Stretch {
  /** Its offset in the text part. The next message's stretch starts where this one's `text` ends. */
  readonly start: number;
  readonly text: string;
  /** What the cut before it adds, such as `**` to open bold again. Missing at the start of the text part. */
  readonly opener?: string;
  /** What the cut after it adds. Missing at the end of the text part. */
  readonly closer?: string;
}

/**
 * What a message or draft was made from, so that delivery can cut it again, send it as plain text and say what was seen.
 * It is never sent. Users store it with a message, so a change to its shape needs a new `version`, and the old one read.
 */
export interface Origin {
  readonly version: 1;
  /** What was made of it. If the message no longer has this content, someone changed it, and the origin is ignored. */
  readonly content: Content;
  readonly markdown: string;
  /** The channel's id, and the options that it was rendered with. */
  readonly channel: string;
  readonly tables: 'code' | 'bullets';
  readonly math: 'unicode' | 'source';
  /** Missing if every rule was on. */
  readonly reading?: ReadingChoice;
  /** On one of several messages that were cut from one text. */
  readonly stretch?: Stretch | undefined;
  /** The numbers of the text parts in it, if the last of them may yet be reset. */
  readonly openParts?: readonly number[];
}

/** A finished message. It makes the draft before it final. */
export type Message<C extends Content = Content> = C & {
  readonly type: 'message';
  /** Makes it a file. The content is then its name, for a chat that cannot take the file. */
  readonly file?: ReplyFile;
  /** On a file whose caption is the next message. One call carries both, where the platform allows. */
  readonly hasCaption?: true;
  /** On that next message. */
  readonly isCaption?: true;
  /**
   * They go under this message. Those of a `buttons` event come in a message whose text is only `↓`. Delivery puts
   * them under the message before that one where it can, and else sends it as it is.
   */
  readonly buttons?: readonly Button[];
  /** Why the text goes on in the next message. It is never sent. */
  readonly cut?: CutReason;
  /** A `Reset` came before it: the earlier messages of the text part with this number are void. */
  readonly voids?: number;
  readonly origin?: Origin;
};

/** The whole of the message being written. It replaces the draft before it. */
export type Draft<C extends Content = Content> = C & {
  readonly type: 'draft';
  /** Marks a draft that shows reasoning or running tools in place of the answer. */
  readonly status?: true;
  /** On a status, the reply's tools so far, for a platform that shows them itself. */
  readonly tools?: readonly ToolUse[];
  /** On the status `…` that follows a reset: the earlier messages of the text part with this number are void. */
  readonly voids?: number;
  readonly origin?: Origin;
};

/** A `text_reset` among messages, with nothing to send. Those of the text part `voids` are to be dropped or removed. */
export type Reset<C extends Content = Content> = C & {
  readonly type: 'reset';
  readonly voids: number;
  readonly file?: never;
};

export type Update<C extends Content = Content> = Draft<C> | Message<C>;
