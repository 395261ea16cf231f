/** The shapes of CommonMark's and GFM's block markers. Each sticky pattern is tried where a line's content begins. */

/** The columns of indentation that make a line code, and no marker. */
export const CODE_INDENT = 4;

/** The markers to which a rule can add bullets or spaces. */
export interface MarkerSyntax {
  readonly item: RegExp;
  /** Only a bullet or a `1.` with something after it begins a list in the middle of a paragraph. */
  readonly interruptingItem: RegExp;
  readonly heading: RegExp;
}

export const markerSyntax = (bullets: string, spaces: string): MarkerSyntax => ({
  item: new RegExp(String.raw`(?:[-+*${bullets}]|\d{1,9}[.)])(?=[ \t${spaces}]|$)`, 'y'),
  interruptingItem: new RegExp(String.raw`(?:[-+*${bullets}]|0{0,8}1[.)])(?=[ \t${spaces}]+\S)`, 'y'),
  heading: new RegExp(String.raw`#{1,6}(?=[ \t${spaces}]|$)`, 'y'),
});

export const RULE = /([-*_])[ \t]*\1[ \t]*\1(?=(?:\1|[ \t])*$)/y;
export const UNDERLINE = /(?:-+|=+)(?=[ \t]*$)/y;
export const FENCE_START = /`{3,}(?=[^`]*$)|~{3,}/y;
/** Tried on a line's content. */
export const FENCE_END = /^(?:`{3,}|~{3,})[ \t]*$/;
export const TABLE_DELIMITER = /(?!-[ \t])[-|:][-|: \t]+$/y;

/** A change of delimiter begins a new ordered list. */
export const otherDelimiter = (delimiter: string): string => (delimiter === '.' ? ')' : '.');
