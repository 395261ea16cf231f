/** The shapes of CommonMark's and GFM's block markers. Each sticky pattern is tried where a line's content begins. */

/** The columns of indentation that make a line code, and no marker. */
export const CODE_INDENT = 4;

export const LIST_MARKER = /(?:[-+*•]|\d{1,9}[.)])(?=[ \t\u00a0\u2003\u202f\u3000]|$)/y;
/** Only a bullet or a `1.` with something after it begins a list in the middle of a paragraph. */
export const INTERRUPTING_MARKER = /(?:[-+*•]|0{0,8}1[.)])(?=[ \t\u00a0\u2003\u202f\u3000]+\S)/y;
export const LATER_NUMBER = /\d{1,2}[.)](?=[ \t]|$)/y;
export const BULLET = /[-+*•](?=[ \t]+\S)/y;
/** `>= 90` and `>39 C` compare. */
export const COMPARISON = />(?:=(?!=)|\d(?!\d*[.)](?:\s|$)))/y;
/** Markup that makes a line prose, however far it is indented. */
export const PROSE_MARK = /\*\*[^\s*]|\||\$\$|\\[[(]/y;
export const RULE = /([-*_])[ \t]*\1[ \t]*\1(?=(?:\1|[ \t])*$)/y;
export const UNDERLINE = /(?:-+|=+)(?=[ \t]*$)/y;
export const HEADING = /#{1,6}(?=[ \t\u00a0\u2003\u202f\u3000]|$)/y;
export const FENCE_START = /`{3,}(?=[^`]*$)|~{3,}/y;
/** Tried on a line's content. */
export const FENCE_END = /^(?:`{3,}|~{3,})[ \t]*$/;
/** What shows that a fence in a list item was left open. */
export const AFTER_OPEN_FENCE = /(?:[-+*]|\d+[.)]|##+)(?:[ \t]|$)|\*\*|```+\w|[<A-Z\u0080-\uffff]/y;
/** An outdented first line of code, such as `FROM ubuntu` or `<div>`, which would pass for that. */
export const FIRST_CODE = /<|[A-Z]{2}/y;
export const TABLE_DELIMITER = /(?!-[ \t])[-|:][-|│: \t]+$/y;

/** A change of delimiter begins a new ordered list. */
export const otherDelimiter = (delimiter: string): string => (delimiter === '.' ? ')' : '.');
