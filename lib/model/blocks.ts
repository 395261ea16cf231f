import type { Piece } from '../markdown/write/piece.js';
import type { ReplyFile } from './files.js';

/** What the cuts around a block added and removed. Pass it on untouched: its fields are private. */
export type Seam = readonly { readonly piece: Piece; readonly markdown: string }[];

/** Markdown that renders correctly alone. */
export interface Block {
  readonly text: string;
  readonly seam?: Seam;
  /** Makes it a file, whose name is its `text`. It is never merged or cut. */
  readonly file?: ReplyFile;
  /** Marks the end of a text part. */
  readonly last?: true;
  /** Keeps events and messages, which also have a `text`, from passing as blocks. */
  readonly type?: never;
}
