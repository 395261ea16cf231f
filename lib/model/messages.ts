import type { Piece } from '../markdown/write/piece.js';

/** What a model does while it replies. */
export type ReplyEvent =
  | { readonly type: 'text_delta'; readonly text: string }
  /** A text part is complete. */
  | { readonly type: 'text_end' }
  /** One model response is complete; an agent loop has several. Implies `text_end`. */
  | { readonly type: 'message_end' }
  | { readonly type: 'reasoning_delta'; readonly text: string }
  /** Implies `text_end`. */
  | { readonly type: 'tool_start'; readonly id: string; readonly name: string }
  | { readonly type: 'tool_end'; readonly id: string };

/** A string stands for a `text_delta`. Completion ends the reply. */
export type ReplyInput = string | ReplyEvent;

/** What the cuts around a block added and removed. Pass it on untouched: its fields are private. */
export type Seam = readonly { readonly piece: Piece; readonly markdown: string }[];

/** Markdown that renders correctly alone. */
export interface Block {
  readonly text: string;
  readonly seam?: Seam;
  /** Marks the end of a text part. */
  readonly last?: true;
  /** Keeps events and messages, which also have a `text`, from passing as blocks. */
  readonly type?: never;
}

/** Formatting kept beside the text, with `offset` and `length` in UTF-16 code units. */
export interface Entity {
  readonly type: string;
  readonly offset: number;
  readonly length: number;
  readonly url?: string;
  readonly language?: string;
}

/** Exactly what the platform is sent. */
export interface Content {
  readonly text: string;
  readonly entities?: readonly Entity[];
}

/** A finished message. It makes the draft before it final. */
export interface Message extends Content {
  readonly type: 'message';
}

/** The whole of the message being written. It replaces the draft before it. */
export interface Draft extends Content {
  readonly type: 'draft';
  /** Marks a draft that shows reasoning or running tools in place of the answer. */
  readonly status?: true;
}

export type Update = Draft | Message;

/** Why a reply went the way it did. */
export interface Note {
  readonly code: string;
  /** The setting to change, where there is one. */
  readonly key?: string;
  readonly message: string;
}
