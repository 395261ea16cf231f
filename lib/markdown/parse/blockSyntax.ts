/** The shapes of CommonMark's and GFM's block markers. Each sticky pattern is tried where a line's content begins. */

export const LIST_MARKER = /(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$)/y;
/** Only a bullet or a `1.` with something after it begins a list in the middle of a paragraph. */
export const INTERRUPTING_MARKER = /(?:[-+*]|0{0,8}1[.)])(?=[ \t]+[^ \t])/y;
export const RULE = /([-*_])[ \t]*\1[ \t]*\1(?=(?:\1|[ \t])*$)/y;
export const UNDERLINE = /(?:-+|=+)(?=[ \t]*$)/y;
export const HEADING = /#{1,6}(?=[ \t]|$)/y;
export const FENCE_START = /`{3,}(?=[^`]*$)|~{3,}/y;
export const FENCE_END = /(?:`{3,}|~{3,})(?=[ \t]*$)/y;
export const TABLE_DELIMITER = /(?!-[ \t])[-|:][-|: \t]+$/y;
