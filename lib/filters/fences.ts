/** For the filters that hold a fenced code block until it ends. */

/** Whether a line that begins so is a fence, or may become one. */
export const mayOpenFence = (head: string): boolean => /^[ \t>]*(?:`{0,2}$|~{1,2}$|```|~~~)/.test(head);

/** A line of a block, without the indentation or quote marks that stand before the block's opening fence. */
export const withoutMargin = (line: string, opening: string): string =>
  line.slice(Math.min(opening.search(/[`~]/), line.search(/[^ \t>]|$/)));
