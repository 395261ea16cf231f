/** The HTML that models use for formatting. A tag with a class or an id is somebody's code, and stays text. */
import { REACH } from './reach.js';
import { WAIT, type Scan, type Step } from './scan.js';

const ROLES = {
  bold: 'b strong mark',
  italic: 'i em cite var',
  strike: 's del strike',
  code: 'code kbd tt samp',
  link: 'a',
  subscript: 'sub',
  superscript: 'sup',
  plain: 'u ins span font small big abbr',
  title: 'summary h1 h2 h3 h4 h5 h6',
  item: 'li',
  block: 'p div',
  /** These often hold blank lines, so that their two tags are in different paragraphs. */
  wrapper: 'details ul ol blockquote center',
} as const;

export type TagRole = keyof typeof ROLES;

const ROLE_OF = /* @__PURE__ */ new Map(
  Object.entries(ROLES).flatMap(([role, names]) => names.split(' ').map((name) => [name, role as TagRole] as const)),
);
const ATTRIBUTE = String.raw` (?:open|(?:href|title|target|rel|style|color|size|align|lang|dir)=(?:"[^"<>\n]{0,500}"|'[^'<>\n]{0,500}'|[\w#]{1,20}))`;
const TAG = new RegExp(String.raw`</([a-z\d]{1,10})>|<([a-z\d]{1,10})(?:${ATTRIBUTE}){0,4}>`, 'y');
const TAG_BEGUN = /<(?:\/?[a-z\d]{1,10}>|[a-z\d]{1,10} (?:[a-z]{0,6}|(?:open|[a-z]{3,6}=)[^<>\n]{0,2000}>?))$/y;
const AFTER_LINE_OR_TAG = /(?<=(?:^|[\n>]) {0,40})/y;
const BEFORE_LINE_OR_TAG = / {0,40}(?:$|[\n<])/y;
const ONLY_SPACES = / {0,40}$/y;
/** What stands between two tags that a sentence only names. */
const NO_CONTENT = /^(?:\s*(?:\.{3}|…|and|or|[,/])?\s*|['"][^]*['"] ?[,)][^]*['"])$/;

export const nameOfTag = (tag: string): string => /\w+/.exec(tag)?.[0] ?? '';
export const roleOf = (name: string): TagRole | undefined => ROLE_OF.get(name);
const beginsLine = (role: TagRole | undefined): boolean =>
  role === 'title' || role === 'item' || role === 'block' || role === 'wrapper';

export function readTag(scan: Scan, at: number): Step {
  if (scan.awaits(TAG_BEGUN, at)) return WAIT;
  TAG.lastIndex = at;
  const match = TAG.exec(scan.text);
  if (!match) return undefined;
  const [tag, closing, opening] = match;
  const name = closing ?? opening ?? '';
  const role = roleOf(name);
  if (!role) return undefined;
  const end = at + tag.length;
  if (closing && closeElement(scan, name, at, end)) return end;
  if (role === 'wrapper' && scan.sees(AFTER_LINE_OR_TAG, at) && scan.sees(BEFORE_LINE_OR_TAG, end))
    return scan.awaits(ONLY_SPACES, end) ?? scan.push('wrapper', at, end);

  const isOnlyNamed = scan.text[end] === ' ' && scan.text[at - 1] === ' ' && !beginsLine(role);
  if (closing || isOnlyNamed || (role === 'link' && !tag.includes(' href='))) return undefined;
  if (role === 'code') return readCodeElement(scan, `</${name}>`, at, end);
  scan.tags.push({ name, start: at, end });
  return end;
}

/** Elements nest only so deep, which keeps the search for an opening tag short. */
const DEEPEST = 16;

function closeElement(scan: Scan, name: string, to: number, end: number): boolean {
  const open = scan.tags.slice(-DEEPEST).findLast((tag) => tag.name === name);
  if (!open || !scan.ruler.reaches(open.end, to, REACH.span)) return false;
  scan.abandonAfter(open.start - 1);
  if (NO_CONTENT.test(scan.text.slice(open.end, to))) return false;
  scan.pairRunsAfter(open.start);
  scan.push('element', open.start, end, open.end - open.start, end - to);
  return true;
}

function readCodeElement(scan: Scan, closer: string, at: number, from: number): Step {
  // The text may end inside the closing tag, so the search for it goes a little further than it may lie.
  const to = scan.find(closer, from, REACH.span + closer.length);
  if (to === undefined || to === WAIT) return to;
  if (!scan.ruler.reaches(from, to, REACH.span) || NO_CONTENT.test(scan.text.slice(from, to))) return undefined;
  return scan.push('element', at, to + closer.length, from - at, closer.length);
}
