import type { CutReason } from './cutReason.js';
import type { Button, ReplyFile } from './files.js';
import type { ReadingChoice } from './reading.js';

/** What the cuts around a block added and removed. It is plain data, but its fields are private: pass it on as it is. */
export type Seam = readonly {
  readonly part: number;
  readonly markdown: string;
  readonly piece: unknown;
  readonly reading?: ReadingChoice;
}[];

/** Markdown that renders correctly alone. */
export interface Block {
  readonly text: string;
  readonly seam?: Seam;
  /** Makes it a file, whose name is its `text`. It is never merged or cut. */
  readonly file?: ReplyFile;
  /** Makes it a `buttons` event, with an empty `text`. No block before it is merged with one after it. */
  readonly buttons?: readonly Button[];
  /** Why the text part goes on in the next block. */
  readonly cut?: CutReason;
  /** Marks the end of a text part. */
  readonly last?: true;
  /** Makes it a `text_reset`, with an empty `text`: the earlier blocks of the text part with this number are void. */
  readonly voids?: number;
  /** Keeps events and messages, which also have a `text`, from passing as blocks. */
  readonly type?: never;
}

/** How a block's text was read, so that the operators after it read it in the same way. */
export const readingIn = ({ seam }: Block): ReadingChoice | undefined => seam?.[0]?.reading;

/** The numbers of the text parts in a block whose last part is still open, and so may yet be reset. */
export const openParts = ({ seam, last }: Block): number[] | undefined =>
  seam && !last ? [...new Set(seam.map(({ part }) => part))] : undefined;
