/** The shapes of inline markup. Each pattern is sticky, and is tried at the character that could begin it. */

export const ESCAPE = /\\[!-/:-@[-`{-~]/y;
export const ENTITY = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/iy;
export const AUTOLINK = /<(?:[a-z][a-z\d+.-]{1,31}:[^<>\s]*|[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d][a-z\d.-]*)>/iy;
/** What reaches the end of the text and could yet become one of the above, or an image. */
export const BEGUN = /(?:\\|!|&#?\w{0,32}|<[^<>\s]{0,2000})$/iy;

const either = (excluded: string): string => String.raw`(?:\\[^]|[^\\${excluded}])`;
const BARE = either(String.raw`\x00-\x20()`);
/** How deep the brackets in an address may nest. */
const DEEPEST = 4;
const nested = (depth: number): string =>
  depth === 0 ? `${BARE}*` : String.raw`(?:${BARE}|\(${nested(depth - 1)}\))*`;
const ADDRESS = String.raw`<(${either('<>\\n')}*)>|(?!<)(${nested(DEEPEST)})`;
const TITLE = String.raw`"${either('"')}*"|'${either("'")}*'|\(${either('()')}*\)`;

/** What follows a link's label. The address is in the first or the second group. */
export const TARGET = new RegExp(String.raw`\([ \t\n]*(?![ \t\n])(?:${ADDRESS})(?:\s+(?:${TITLE}))?\s*\)`, 'y');
const LABEL = String.raw`\[(${either('[\\]')}{0,999})\]`;
export const LINK_LABEL = new RegExp(LABEL, 'y');
/** `[label]: address "title"`, up to the end of its line. The groups are the label and the two of a target. */
export const DEFINITION = new RegExp(
  String.raw`${LABEL}:\s*(?=\S)(?:${ADDRESS})(?:\s+(?:${TITLE}))?[ \t]*(?:\n|$)`,
  'y',
);
/** No target begins so, which is far quicker to see than that the two patterns fail. */
export const TOO_DEEP = new RegExp(String.raw`(?:\([^\s()<\\]*){${DEEPEST + 2}}`, 'y');
const begun = (depth: number): string => nested(depth) + (depth === 0 ? '' : String.raw`(?:\(${begun(depth - 1)})?`);
/** The text ends where a target could still be coming. */
export const TARGET_BEGUN = new RegExp(
  String.raw`$|\(\s*(?!\s)(?:<[^<>\n]*>?|${begun(DEEPEST)}\\?)(?:\s+(?!\s)(?:"[^"]*"?|'[^']*'?|\([^()]*\)?)?\s*)?$`,
  'y',
);

export function endOfMatch(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
