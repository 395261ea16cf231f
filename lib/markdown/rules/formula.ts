/** A formula's delimiters are dropped, so a price or a variable that is taken for one loses its sign. */
import { endOfMatch } from '../parse/inlineSyntax.js';
import { REACH } from '../parse/reach.js';
import { WAIT, type Scan, type Step } from '../parse/scan.js';
import type { Show } from '../parse/span.js';
import { anyOf } from './patterns.js';
import type { Rule } from './rule.js';

const FUNCTION = String.raw`(?:(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|exp|mod|lim|max|min|gcd|lcm|det|dim|deg|pi|ln|d[a-z])\P{L}`;
const WORD = String.raw`(?<!\p{L})(?!${FUNCTION})\p{L}{3,}`;
/** Words side by side, or a sentence's end. More text never undoes a match, so an opener can be given up early. */
const PROSE = anyOf(
  'u',
  String.raw`[\p{L}\d][.,;:]? +\(?${WORD}\P{L}|${WORD}[.,;:]? +[\p{L}\d]`,
  String.raw`^ ?\d[\d,.]*[kKmMB]?(?: +(?!${FUNCTION})\p{L}{2,}\P{L}| ?[^\0-\u052f\u2000-\u2bff])`,
  String.raw`[\w)][.?!] +\p{Lu}|[。"]`,
);
/** Markdown, which no formula holds outside its braces. */
const MARKUP = /\*\*|\]\(|<\/?[a-z]+>|:\/\//;
/** One letter after a backslash is rather `\n` or `\d`, and a name after a long word rather a folder. */
const COMMAND = /(?<![A-Za-z]{4}(?<!\\[A-Za-z]{4,20})|[ :]\\)\\(?:[A-Za-z]{2}|[A-Z%])|(?<![ :]\\)\\[a-z]+[{_^]/;

const COMMAND_WITH_GROUP = /\\[A-Za-z]+\{/;

/** What comes before the first command or group, within which words are at home. */
const leadOf = (body: string): string => /^[^\\{]*/.exec(body)?.[0] ?? '';

/** No term or expression begins so. */
const NO_START = /^(?:[,;:?*}%/@#&!'"]|[)\]](?![\w-])|\.\D|[_^]\s|[<>][,.] |\{\w+(?::-|[%#]))/;
/** Nor ends so. A sign in a script, as in `x^*`, is a term. */
const NO_END = /(?<![_^])[/(*~–:@-]$|[_^{[]$/;
/** A word between two prices, as in `$$ to $$`. Other pairs of letters are products. */
const ONLY_A_WORD = /^(?:[a-z]{3,}|or|to|vs\.?|of|in|is|as|at|et|ou|\p{Lo}+)$/u;
const OPERATOR = String.raw`[-+*/=×·<>]`;
const NO_MATHS = anyOf(
  'u',
  // A word that joins two things, and is no term between two operators.
  / (?:or|to|and|then) /,
  String.raw`(?<!${OPERATOR}) (?!${FUNCTION})(?:\p{Ll}{3,}|\p{Lo}+) (?!${OPERATOR} )|(?<! ${OPERATOR}) \p{Lo}+ (?!=)`,
  // A placeholder such as `$name$`, unlike the product `$abcd$`.
  /^(?=.+[aeiou])[A-Za-z][a-z]{3,}$/,
  // The end of a test in a shell, as in `[ -n $a ]`.
  /^\w+ [\])}]/,
  // A price per unit, Perl's operators, and a pattern's anchor or wildcard.
  /^\d[\d.]*\/[a-z]{2,},|\w->\S|=~|(?:^| |\[)\^\D|\.\*|\[a-z\]/,
);
/** What no formula holds, whatever commands it seems to have: a pattern's class, or a string of JSON. */
const NO_TEX = /(?<!\\)\\[dws](?![A-Za-z])|":/;
const SCRIPTS = /^(?:[_^](?:\{.*\}|\\[A-Za-z]+|[^\W_]{1,3}|[+*-]))+$/;

/** Whether some TeX with no command has the shape of maths. */
function isMaths(body: string): boolean {
  const tex = body.trim();
  if (tex.length === 1) return /[\p{L}\d]/u.test(tex) || (tex === body && /[=<>+-]/.test(tex));
  if (/^[_^]/.test(tex) && SCRIPTS.test(body)) return true;
  if (!/[\p{L}\d]/u.test(tex) || /^[_^][^{\d]/.test(tex) || NO_END.test(tex)) return false;
  const outside = body.replace(/\{[^{}]*\}/g, 'x');
  if (PROSE.test(`${outside} `) || NO_MATHS.test(outside)) return false;
  if (tex === body) return true;
  const isPadded = body[0] === ' ' && body.endsWith(' ');
  if (isPadded) return !ONLY_A_WORD.test(tex) && (!tex.endsWith('+') || /[=^_<>]/.test(tex));
  // A space on one side only is how the text between two variables looks.
  return /[=^<>]|[A-Za-z]_[\d{]/.test(tex) && !/[=;,<>+|&.]$/.test(tex);
}

/** In `$dir\name and then $`, the first sign has a name, and the second begins a word after words. */
const isBetweenVariables = (body: string): boolean =>
  /^[A-Za-z_]/.test(body) &&
  /[ (]$/.test(body) &&
  !COMMAND_WITH_GROUP.test(body) &&
  (/ [a-z]{3,} [a-z]{2,} |^\w+[,.] $/.test(body) || NO_MATHS.test(body));

/** Whether two dollar signs stand as a formula's do, given two characters before the first and three after the second. */
function standsAsFormula(before: string, body: string, after: string): boolean {
  // A script or a symbol is written into a word: `H$_2$O`, `5$\times$3`.
  const isPart = SCRIPTS.test(body) || /^\\[A-Za-z]{2}/.test(body);
  if (isPart) return after[0] !== '{' && (body[0] === '\\' || !/^[a-z_]{2}/.test(after));
  // `US$5`, `5$`, `5 $`, and the end of a pattern such as `a+$`.
  if (/[A-Za-z\d]$/.test(before) || (body[0] === ' ' && /\d $|[+*?)\]/\\]$/.test(before) && !COMMAND.test(body)))
    return false;
  if (isBetweenVariables(body)) return false;
  // The second sign may rather begin another price or variable.
  if (/^\w/.test(after)) return /^[a-z]$/i.test(body) && /^(?:th|s)\b/.test(after);
  if (/^ ?\d/.test(body) && body.endsWith(' ') && /^ \d/.test(after) && !COMMAND.test(body)) return false;
  if (body.endsWith(' ') && body[0] !== ' ' && /^[*@#$&/<^[]/.test(after) && !after.startsWith('**')) return false;
  if (/^[{$@#]/.test(after) && /^[{(]|[^\w})]$/.test(body) && !COMMAND.test(body)) return false;
  return !(after[0] === '(' && body[0] !== ' ' && /[\s=/:;(+-]$|^\([^]*\)$/.test(body));
}

/** A name that TeX does not know was no command, as in `$dir\name$`, so all is shown as written. */
export const showIfKnown: Show = ({ start, end }, tree) => {
  const formula = tree.formula(tree.text.slice(start, end));
  tree.add(formula.unicode === undefined ? formula.source : formula);
};

/** Dollar signs have other uses, so only a command with a group, or a line of its own, makes unknown TeX a formula. */
const showBetweenDollars = (body: string): Show | undefined =>
  COMMAND_WITH_GROUP.test(body) || body.includes('\n') ? undefined : showIfKnown;

const INLINE_BODY = /(?:\\[^\n`]|[^\\$`\n]){0,500}/y;
const LONGEST_ENDING = 3;
const ENDING_BEGUN = /(?:[a-z]{0,2}|[ *])$/y;

/** `$…$` and `$$…$$` */
function readDollars(scan: Scan, at: number): Step {
  const { text } = scan;
  if (text[at + 1] === '$') return readEnclosed(scan, at, '$$', '$$') ?? scan.endOfRun(at);
  const to = endOfMatch(INLINE_BODY, text, at + 1) as number;
  const isOpen = !scan.complete && to >= text.length - (text[to] === '\\' ? 1 : 0);
  if (text[to] !== '$' && !isOpen) return undefined;

  const body = text.slice(at + 1, to);
  const lead = leadOf(body);
  const isCurrency = /[A-Za-z\d]/.test(text.charAt(at - 1)) && /^[^_^\\]/.test(body);
  if (isCurrency || NO_START.test(body) || MARKUP.test(lead) || PROSE.test(lead)) return undefined;
  if (isOpen || scan.awaits(ENDING_BEGUN, to + 1)) return WAIT;
  const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(to + 1, to + 1 + LONGEST_ENDING)];
  const isFormula = standsAsFormula(before, body, after) && !NO_TEX.test(body) && (COMMAND.test(body) || isMaths(body));
  return isFormula ? scan.push('tex', at, to + 1, 0, 0, showBetweenDollars(body)) : undefined;
}

const OPENER = /\\[([]|\\begin\{[a-z]{1,20}\*?\}/y;
const OPENER_BEGUN = /\\(?:[a-z]{1,10}|begin\{[a-z]{0,20}\*?)$/y;

/** `\(…\)`, `\[…\]` and `\begin{…}…\end{…}` */
function readBrackets(scan: Scan, at: number): Step {
  const from = endOfMatch(OPENER, scan.text, at);
  if (from === undefined) return scan.awaits(OPENER_BEGUN, at);
  const opener = scan.text.slice(at, from);
  return readEnclosed(
    scan,
    at,
    opener,
    opener === '\\(' ? '\\)' : opener === '\\[' ? '\\]' : opener.replace('begin', 'end'),
  );
}

/** The text is about the delimiters, as in `Use \( and \)` or `Use \(...\)`. */
const NAMES_DELIMITERS = /^(?: and | ?(?:\.{3}|…) ?)$/;

function readEnclosed(scan: Scan, at: number, opener: string, closer: string): Step {
  const { text } = scan;
  const from = at + opener.length;
  // The text may end inside the closer, so the search for it goes a little further than it may lie.
  const to = scan.find(closer, from, REACH.formula + closer.length);
  if (to === undefined) return undefined;
  const body = text.slice(from, to === WAIT ? undefined : to);
  if (isRuledOut(opener, body)) return undefined;
  if (to === WAIT) return WAIT;
  if (NAMES_DELIMITERS.test(body)) return scan.push('literal', at, to + closer.length);
  if (!holdsTex(opener, body) || !scan.ruler.reaches(from, to, REACH.formula)) return undefined;
  return scan.push('tex', at, to + closer.length, 0, 0, opener === '$$' ? showBetweenDollars(body) : undefined);
}

function holdsTex(opener: string, body: string): boolean {
  if (/^\[\p{L}{3,}\]$/u.test(body)) return false;
  // A function's name is no word, as in `sum(a, map(b))`.
  if (!/[\\{}=^_+<>]/.test(body) && PROSE.test(`${body.replace(/\b[a-z]{3,20}\(/g, 'f(')} `)) return false;
  // Square brackets are also escaped just to show them, as in a citation.
  if (opener === '\\[') return /^\s|\\[A-Za-z]|[=^+<>{(]|-\d/.test(body) && /\S/.test(body);
  return /[^\s$,/–-]/.test(body) && (opener !== '$$' || isBetweenDoubleDollars(body));
}

/** Two dollar signs are also a price range, a shell's own number, and a reference in Perl. */
function isBetweenDoubleDollars(body: string): boolean {
  if (NO_TEX.test(body) || isBetweenVariables(body)) return false;
  if (COMMAND.test(body)) return true;
  // No formula begins straight after its signs and ends in a comma and a space, as in `$$a{x}, $$b{y}`.
  if (/^\S[^=]*[,;] $/.test(body)) return false;
  const tex = body.trim();
  if (!/[\p{L}\d]/u.test(tex) || NO_END.test(tex) || /(?<!\\)\$\D/.test(tex)) return false;
  if (tex.includes('=')) return true;
  const isWord = tex !== body && ONLY_A_WORD.test(tex.replace(/^\P{L}+|\P{L}+$/gu, '')) && !/[\^_\d]/.test(tex);
  return !isWord && !NO_MATHS.test(body) && !/\p{L}{3}:/u.test(tex);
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
  if (/(?:^|\s)\*\*\w|\w\*\*\s/.test(lead) || (opener === '$$' && /^[$),./;"]/.test(body))) return true;
  const start = PLAIN_WORDS.test(body) ? PLAIN_WORDS.exec(body.replace(/\s+/g, ' '))?.[0] : undefined;
  return start !== undefined && PROSE.test(start);
}

/** A formula needs a TeX command or the shape of maths, and marks that stand as a formula's do. */
export const formula: Rule = {
  example: String.raw`So $x^2 \le 4$.`,
  nearMiss: 'In Perl, $_ and $x cost $5.',
  marks: { $: readDollars, '\\': readBrackets },
};
