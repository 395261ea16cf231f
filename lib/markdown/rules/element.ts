import { textOf } from '../../model/index.js';
import { REACH } from '../parse/reach.js';
import { WAIT, type Scan, type Step } from '../parse/scan.js';
import type { InlineTree, Show, Span } from '../parse/span.js';
import { hasMarkdown, MIXED_IN } from './codeLook.js';
import type { Rule } from './rule.js';

const ROLES = {
  bold: 'b strong mark',
  italic: 'i em cite var',
  strike: 's del strike',
  code: 'code kbd tt samp',
  link: 'a',
  subscript: 'sub',
  superscript: 'sup',
  plain: 'u ins span font small big abbr',
  title: 'summary',
  item: 'li',
  quote: 'blockquote',
  /** These lay out a page, so whoever sees them asked for HTML, and the formatting in them is part of it. */
  page: 'p div h1 h2 h3 h4 h5 h6',
  /** These often hold blank lines, so that their two tags are in different paragraphs. */
  wrapper: 'details ul ol',
} as const;

type TagRole = keyof typeof ROLES;

const ROLE_OF = new Map(
  Object.entries(ROLES).flatMap(([role, names]) => names.split(' ').map((name) => [name, role as TagRole] as const)),
);
const ATTRIBUTE = String.raw` (?:open|(?:href|title|target|rel|style|color|size|align|lang|dir)=(?:"[^"<>\n]{0,500}"|'[^'<>\n]{0,500}'|[\w#]{1,20}))`;
const TAG = new RegExp(String.raw`</([a-z\d]{1,10})>|<([a-z\d]{1,10})(?:${ATTRIBUTE}){0,4}>`, 'y');
const TAG_BEGUN = /<(?:\/?[a-z\d]{1,10}>|[a-z\d]{1,10} (?:[a-z]{0,6}|(?:open|[a-z]{3,6}=)[^<>\n]{0,2000}>?))$/y;
/** A sentence that names the tag, as in `Use <br> here`, breaks no line. */
const LINE_BREAK = /(?<!\b(?:[Tt]he|an?|Use) )<[Bb][Rr] ?\/?>/y;
const LINE_BREAK_BEGUN = /<br \/?$/iy;
const AFTER_LINE_OR_TAG = /(?<=(?:^|[\n>]) {0,40})/y;
const BEFORE_LINE_OR_TAG = / {0,40}(?:$|[\n<])/y;
const ONLY_SPACES = / {0,40}$/y;
/** What stands between two tags that a sentence only names. */
const NO_CONTENT = /^(?:\s*(?:\.{3}|…|and|or|[,/])?\s*|['"][^]*['"] ?[,)][^]*['"])$/;

const nameOfTag = (tag: string): string => /\w+/.exec(tag)?.[0] ?? '';
const roleOf = (name: string): TagRole | undefined => ROLE_OF.get(name);
const beginsLine = (role: TagRole | undefined): boolean => role === 'title' || role === 'item' || role === 'wrapper';

function readTag(scan: Scan, at: number): Step {
  if (scan.awaits(TAG_BEGUN, at) ?? scan.awaits(LINE_BREAK_BEGUN, at)) return WAIT;
  if (scan.sees(LINE_BREAK, at)) return scan.add('literal', at, LINE_BREAK, 0, 0, (_, tree) => tree.add('\n'));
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
    return scan.awaits(ONLY_SPACES, end) ?? scan.push('literal', at, end, 0, 0, showWrapper);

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
  scan.push('element', open.start, end, open.end - open.start, end - to, showElement);
  return true;
}

function readCodeElement(scan: Scan, closer: string, at: number, from: number): Step {
  // The text may end inside the closing tag, so the search for it goes a little further than it may lie.
  const to = scan.find(closer, from, REACH.span + closer.length);
  if (to === undefined || to === WAIT) return to;
  if (!scan.ruler.reaches(from, to, REACH.span) || NO_CONTENT.test(scan.text.slice(from, to))) return undefined;
  return scan.push('element', at, to + closer.length, from - at, closer.length, showElement);
}

const HREF = / href=(?:"([^"]*)"|'([^']*)'|([\w#]+))/;

/** Whether the pipe that ends a table's cell comes soon after an element, as when a cell runs over several lines. */
const endsCell = ({ end }: Span, text: string): boolean =>
  /(?:> ?|\n)\|(?:$|\n)/.test(text.slice(end - 1, end + REACH.span));

const showElement: Show = (span, tree) => {
  const { text } = tree;
  const tag = text.slice(span.start, span.from);
  const role = roleOf(nameOfTag(tag));
  const source = text.slice(span.start, span.end);
  const isInFormatting = tree.depth > 0 || text.startsWith('<details');
  const isMixedIn =
    role === 'page' && (text[span.start - 1] ?? '\n') === '\n' && (MIXED_IN.test(tag) || endsCell(span, text));
  if (role === 'page' && !isInFormatting && !isMixedIn && !hasMarkdown(source)) return tree.add(source);
  if (role === 'plain' || tree.depth >= DEEPEST) return false;
  if (role === 'bold' || role === 'italic' || role === 'strike') return tree.addStyle(role, span);
  if (role === 'link') return tree.addLink(tree.decode(HREF.exec(tag)?.slice(1).join('') ?? ''), span);
  if (role === 'code')
    return tree.add({
      type: 'code',
      text: tree
        .decode(text.slice(span.from, span.to))
        .replace(/^\n|\n$/g, '')
        .replaceAll('\n', ' '),
    });
  if (role === 'subscript' || role === 'superscript') {
    const children = tree.contentOf(span);
    const holdsLink = children.some((node) => typeof node !== 'string' && node.type === 'link');
    const nodes = holdsLink ? children : [scriptOf(role === 'subscript' ? '_' : '^', textOf(children), tree)];
    return nodes.forEach((node) => tree.add(node));
  }
  if (role === 'wrapper') passWrapper(tag, tree);
  tree.breakLine(role === 'item' ? nextMarker(tree) : undefined);
  const isTitle = role === 'title' || /^<h\d/.test(tag);
  if (!isTitle || !tree.addStyle('bold', span)) tree.addContent(span);
  if (role === 'wrapper') passWrapper(text.slice(span.to, span.end), tree);
  return tree.breakLine('');
};

const showWrapper: Show = ({ start, end }, tree) => passWrapper(tree.text.slice(start, end), tree);

function passWrapper(tag: string, tree: InlineTree): void {
  if (/^<\/[uo]l/.test(tag)) tree.lists.pop();
  else if (/^<[uo]l/.test(tag)) tree.lists.push(tag[1] === 'o' ? 0 : undefined);
  tree.breakLine();
}

function nextMarker({ lists }: InlineTree): string {
  const last = lists.at(-1);
  if (last === undefined) return lists.length > 1 ? '◦ ' : '• ';
  lists[lists.length - 1] = last + 1;
  return `${last + 1}. `;
}

/** The text of `<sub>` or `<sup>`, as TeX would have it. Words are only small print, and a sign or `[1]` needs no mark. */
function scriptOf(mark: '_' | '^', text: string, tree: InlineTree): string {
  if (/\p{L}{2} \p{L}{2}|^\[.*\]$|^[^\p{L}\p{N}+−-]+$/u.test(text)) return text;
  const converted = /[\\{}$%&#^_~]/.test(text)
    ? undefined
    : tree.formula(`\\(x${mark}{${text.replace(/[０-９]/g, (wide) => wide.normalize('NFKC'))}}\\)`).unicode;
  return converted?.slice(1) ?? `${mark}(${text})`;
}

/** Inline HTML, lists, quotes and `<details>` are formatting. A lone tag, or one with a class or an id, is somebody's code. */
export const element: Rule = {
  example: 'H<sub>2</sub>O is <b>wet</b>.',
  nearMiss: 'Use the <b> tag, or <p>a <b>b</b></p>.',
  marks: { '<': readTag },
};
