/** Why the text goes on in another block or message, such as `{ by: 'cap', cap: 'tables', limit: 3 }`. */
export interface CutReason {
  /** The option of `bufferBlocks` or `chunkForChannel` that called for the cut, or `cap` for one of the channel's `caps`. */
  readonly by: 'minChars' | 'maxChars' | 'maxCodeChars' | 'textChunkLimit' | 'maxLinesPerMessage' | 'chunkMode' | 'cap';
  /** The size that the option or the cap sets. `chunkMode` has none. */
  readonly limit?: number;
  /** The cap's `name`, if it has one. */
  readonly cap?: string;
  /** The cut fell inside a code block. */
  readonly inCode?: true;
}
