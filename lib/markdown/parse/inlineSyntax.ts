/** The shapes of inline markup. Each pattern is sticky, and is tried at the character that could begin it. */

export const ESCAPE = /\\[!-/:-@[-`{-~]/y;
export const ENTITY = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/iy;
export const AUTOLINK = /<(?:[a-z][a-z\d+.-]{1,31}:[^<>\s]*|[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d][a-z\d.-]*)>/iy;
export const LINE_BREAK = /<br ?\/?>/iy;
/** What reaches the end of the text and could yet become one of the above, or an image. */
export const BEGUN = /(?:\\|!|&#?\w{0,32}|<(?:br \/?|[^<>\s]{0,2000}))$/iy;

const either = (excluded: string): string => String.raw`(?:\\[^]|[^\\${excluded}])`;
const BARE = either(String.raw`\x00-\x20()`);
const nested = (depth: number): string =>
  depth === 0 ? `${BARE}*` : String.raw`(?:${BARE}|\(${nested(depth - 1)}\))*`;
const ADDRESS = String.raw`<(${either('<>\\n')}*)>|(?!<)(${nested(4)})`;
const TITLE = String.raw`"${either('"')}*"|'${either("'")}*'|\(${either('()')}*\)`;

/** What follows a link's label. The address is in the first or the second group. */
export const TARGET = new RegExp(String.raw`\([ \t\n]*(?![ \t\n])(?:${ADDRESS})(?:\s+(?:${TITLE}))?\s*\)`, 'y');
/** The text ends where a target could still be coming. */
export const TARGET_BEGUN =
  /$|\(\s*(?!\s)(?:<[^<>\n]*>?|[^\s<]{0,8000})(?:\s+(?!\s)(?:"[^"]*"?|'[^']*'?|\([^()]*\)?)?\s*)?$/y;

const URL_CHAR = String.raw`[\p{L}\p{M}\p{N}!#-'+-;=?@^_]|[*~](?![*~])`;
/** A bare address, which keeps its underscores and asterisks. It can hold brackets only in pairs. */
export const URL_AND_PUNCTUATION = new RegExp(
  String.raw`(?:https?://|www\.)(?:${URL_CHAR}|\[\w*\](?=[=[])|\((?:${URL_CHAR})*\))+`,
  'uy',
);
export const SENTENCE_PUNCTUATION = `.,:;!?'*~`;

/** Prices and shell variables are told from TeX by what stands next to the dollar signs, or by a command between. */
export const INLINE_TEX = new RegExp(
  [
    String.raw`(?<![\w$])\$(?![\s$*])(?:(?!\*\*|\]\()[^$\x60\n]){1,500}(?<!\s|[^^]\*)\$(?![\w$])`,
    String.raw`(?<![\w$])\$(?![$*])[^$\x60\s]{1,100}(?<!\*)\$(?![\w$])`,
    String.raw`(?<!\$)\$(?!\d+[ ,.])(?=[^$\n]{0,500}\\)(?:(?!\*\*|\]\()[^$\x60\n]){1,500}(?<!\\)\$(?![\d$])`,
  ].join('|'),
  'y',
);
/** The text ends in what could yet be such a formula, and begins like no price or shell variable. */
export const INLINE_TEX_BEGUN = /(?<![\w$])\$(?![\s*\d]|[A-Z_]{2})[^$`\n]{0,500}$/y;
export const TEX_OPENER = /\$\$|\\[([]|\\begin\{[a-z]{1,20}\*?\}/y;
export const texCloser = (opener: string): string => opener.replace('(', ')').replace('[', ']').replace('begin', 'end');
export const LONGEST_TEX = 4000;
/** An opener that stays unmatched for longer than this is taken for text, until its closer does come. */
export const LONGEST_OPEN_TEX = 300;
/** Square brackets are also escaped just to show them, as in a citation, and `$$` is also a price range. */
export function isTex(opener: string, body: string): boolean {
  if (/`|(?<!\\)\\\[|(?:^|\s)\*\*\w|\w\*\*(?:\s|$)/.test(body)) return false;
  return opener === '\\['
    ? /^\s|[\\^=+<>{(]|-\d/.test(body)
    : opener !== '$$' || !/^\s+\p{L}{2,}\s+[*\p{L}]{2}/u.test(body);
}

export function endOfMatch(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
