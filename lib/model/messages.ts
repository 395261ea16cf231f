import type { ReplyFile, ToolUse } from './files.js';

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

/** A finished message. It makes the draft before it final. */
export type Message<C extends Content = Content> = C & {
  readonly type: 'message';
  /** Makes it a file. The content is then its name, for a chat that cannot take the file. */
  readonly file?: ReplyFile;
};

/** The whole of the message being written. It replaces the draft before it. */
export type Draft<C extends Content = Content> = C & {
  readonly type: 'draft';
  /** Marks a draft that shows reasoning or running tools in place of the answer. */
  readonly status?: true;
  /** On a status, the reply's tools so far, for a platform that shows them itself. */
  readonly tools?: readonly ToolUse[];
};

export type Update<C extends Content = Content> = Draft<C> | Message<C>;
