/** Where TeX stands. Its delimiters are dropped, so a price or a variable taken for a formula would lose its sign. */
import { endOfMatch } from './inlineSyntax.js';
import { REACH } from './reach.js';
import { WAIT, type Scan, type Step } from './scan.js';

const FUNCTION = String.raw`(?:(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|exp|mod|lim|max|min|gcd|lcm|det|dim|deg|pi|ln|d[a-z])\P{L}`;
const WORD = String.raw`(?<!\p{L})(?!${FUNCTION})\p{L}{3,}`;
/** Words side by side, or a sentence's end. More text never undoes a match, so an opener can be given up early. */
const PROSE = new RegExp(
  [
    String.raw`[\p{L}\d][.,;:]? +\(?${WORD}\P{L}|${WORD}[.,;:]? +[\p{L}\d]`,
    String.raw`^ ?\d[\d,.]*[kKmMB]?(?: +(?!${FUNCTION})\p{L}{2,}\P{L}| ?[^\0-\u052f\u2000-\u2bff])`,
    String.raw`[\w)][.?!] +\p{Lu}|[。"]`,
  ].join('|'),
  'u',
);
const COMMAND = /\\[A-Za-z]/;
/** Markdown, which no formula holds outside its braces. */
const MARKUP = /\*\*|\]\(|<\/?[a-z]+>|:\/\//;

/** What comes before the first command or group, within which words are at home. */
const leadOf = (body: string): string => /^[^\\{]*/.exec(body)?.[0] ?? '';

const INLINE_BODY = /(?:\\[^\n`]|[^\\$`\n]){0,500}/y;
const NO_START = /^(?:[,;:?*}%]|[)\]](?![\w-])|\.\D)/;

/** `$…$` and `$$…$$` */
export function readDollarFormula(scan: Scan, at: number): Step {
  const { text } = scan;
  if (text[at + 1] === '$') return readEnclosed(scan, at, '$$', '$$') ?? scan.endOfRun(at);
  const to = endOfMatch(INLINE_BODY, text, at + 1) as number;
  const isClosed = text[to] === '$';
  const isOpen = !scan.complete && to >= text.length - (text[to] === '\\' ? 1 : 0);
  if (!isClosed && !isOpen) return undefined;

  const body = text.slice(at + 1, to);
  const lead = leadOf(body);
  const isScriptOrSymbol = /^(?:[_^]|\\[A-Za-z])/.test(body);
  // `US$5`, `5$` and `5 $`
  const followsAmount = /(?:[A-Za-z\d]|\d )$/.test(text.slice(Math.max(0, at - 2), at));
  const isCurrency = followsAmount && (text[at - 1] === ' ' ? /^\s[^\\]*$/.test(body) && isClosed : !isScriptOrSymbol);
  if (isCurrency || NO_START.test(body) || MARKUP.test(lead) || PROSE.test(lead)) return undefined;
  if (isOpen || scan.awaits(ENDING_BEGUN, to + 1)) return WAIT;
  const after = text.slice(to + 1, to + 1 + LONGEST_ENDING);
  return (isScriptOrSymbol || isFormula(body, after)) && body.trim() !== '' ? scan.push('tex', at, to + 1) : undefined;
}

const LONGEST_ENDING = 3;
const ENDING_BEGUN = /(?:[a-z]{0,2}| )$/y;

/** Judges by both ends: the second `$` may rather begin another price or variable. */
function isFormula(body: string, after: string): boolean {
  if (/^\w/.test(after)) return /^[a-z]$/i.test(body) && /^(?:th|s)\b/.test(after);
  if (/^ ?\d/.test(body) && /\s$/.test(body) && /^ \d/.test(after) && !COMMAND.test(body)) return false;
  if (/[\s=/:;(+-]$/.test(body) && /^[({]/.test(after) && body[0] !== ' ') return false;
  if (COMMAND.test(body)) return true;
  const tex = body.trim();
  if (tex.length === 1) return /[\p{L}\d]/u.test(tex) || (tex === body && /[=<>+-]/.test(tex));
  if (!/[\p{L}\d]/u.test(tex) || PROSE.test(`${leadOf(tex)} `) || /(?<![_^])[/(*~–-]$/.test(tex)) return false;
  if (tex === body) return true;
  const isPadded = body[0] === ' ' && body.endsWith(' ');
  return /[=^_<>]/.test(tex) ? !/[=;]$/.test(tex) || isPadded : isPadded && !/^[a-z]{3,}$|\+$/.test(tex);
}

const OPENER = /\\[([]|\\begin\{[a-z]{1,20}\*?\}/y;
const OPENER_BEGUN = /\\(?:[a-z]{1,10}|begin\{[a-z]{0,20}\*?)$/y;
/** Commands that are mathematics wherever they stand. */
const BARE = /\\(?:boxed|[dt]?frac|sqrt|binom|text|math(?:bb|bf|rm|cal)|overline|vec|hat)(?:\[\w{1,3}\])?(?=\{)/y;
const DEEPEST_BARE = 8;

/** `\(…\)`, `\[…\]`, `\begin{…}…\end{…}`, and `\boxed{42}` with no delimiters. */
export function readBackslashFormula(scan: Scan, at: number): Step {
  const from = endOfMatch(OPENER, scan.text, at);
  if (from === undefined) return scan.awaits(OPENER_BEGUN, at) ?? readBare(scan, at);
  const opener = scan.text.slice(at, from);
  return readEnclosed(scan, at, opener, opener.replace('(', ')').replace('[', ']').replace('begin', 'end'));
}

function readBare(scan: Scan, at: number): Step {
  const { text } = scan;
  const from = endOfMatch(BARE, text, at);
  if (from === undefined) return undefined;
  for (let end = from, depth = 0; end - from < REACH.label && text[end] !== '`'; end += 1) {
    if (end >= text.length) return scan.complete ? (depth === 0 ? scan.push('tex', at, end) : undefined) : WAIT;
    const char = text[end];
    if (depth === 0 && char !== '{') return scan.push('tex', at, end);
    if (char === '\n' || depth > DEEPEST_BARE) return undefined;
    if (char === '\\') end += 1;
    else if (char === '{') depth += 1;
    else if (char === '}') depth -= 1;
  }
  return undefined;
}

function readEnclosed(scan: Scan, at: number, opener: string, closer: string): Step {
  const { text } = scan;
  const from = at + opener.length;
  // The text may end inside the closer, so the search for it goes a little further than it may lie.
  const to = scan.find(closer, from, REACH.formula + closer.length);
  if (to === undefined) return undefined;
  const body = text.slice(from, to === WAIT ? undefined : to);
  if (isRuledOut(opener, body)) return undefined;
  if (to === WAIT) return WAIT;
  // Square brackets are also escaped just to show them, as in a citation, and `$$` is also a price range.
  const isTex =
    opener === '\\[' ? /^\s|\\[A-Za-z]|[=^+<>{(]|-\d/.test(body) && /\S/.test(body) : /[^\s$,/–-]/.test(body);
  if (!isTex || isWords(body) || !scan.ruler.reaches(from, to, REACH.formula)) return undefined;
  return scan.push('tex', at, to + closer.length);
}

/** A formula may begin with a few words, which name a quantity, but not with this many characters of them. */
const PLAIN_WORDS = /^[^\\{}=^_+<>]{60}/;

/** Only a formula that goes on using commands may be very long. */
const NO_COMMANDS = /(?:^|\\)[^\\]{2000}/;

/** Whether no more text could make this the content of a formula. */
function isRuledOut(opener: string, body: string): boolean {
  if ((opener === '\\(' && body.includes('\\(')) || /`|(?<!\\)\\\[/.test(body)) return true;
  if (body.length > REACH.span && NO_COMMANDS.test(body.replace(/\s+/g, ''))) return true;
  if (opener.startsWith('\\begin')) return false;
  const lead = leadOf(body);
  if (/(?:^|\s)\*\*\w|\w\*\*\s/.test(lead) || (opener === '$$' && /^[$),.]/.test(body))) return true;
  const start = PLAIN_WORDS.exec(body.replace(/\s+/g, ' '))?.[0];
  return start !== undefined && PROSE.test(start);
}

/** Whether what is enclosed is only words, around which escaped brackets are meant to show. */
const isWords = (body: string): boolean =>
  /^\[\p{L}{3,}\]$/u.test(body) || (!/[\\{}=^_+<>]/.test(body) && PROSE.test(`${body} `));
