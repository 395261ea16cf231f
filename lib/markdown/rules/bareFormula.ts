import { endOfMatch } from '../parse/inlineSyntax.js';
import { REACH } from '../parse/reach.js';
import { WAIT, type Scan, type Step } from '../parse/scan.js';
import { showIfKnown } from './formula.js';
import type { Rule } from './rule.js';

/** Commands that are mathematics wherever they stand. */
const SURE = /\\(?:boxed|[dt]?frac|sqrt|binom|text|math(?:bb|bf|rm|cal)|overline|vec|hat)(?:\[\w{1,3}\])?(?=\{)/y;
const COMMAND = /\\[A-Za-z]{2,20}(?![A-Za-z])(?:\[\w{1,3}\](?=\{))?/y;
/** Any other needs a number, a lone letter, an operator or a command on one side of it, and no word against it. */
const AFTER_MATHS = /(?<=(?:\d|(?<![\w'’.\\/:-])[B-HJ-Zb-z]|\\[A-Za-z]{2,20}|[})] ?| [=+<>-]) |\d|\})/y;
const BEFORE_MATHS = /[_^]|(?<=\\left)[([|]| (?:[\d=+<>]|\\[a-z]{2}|[B-HJ-Zb-z](?![\w'’]))/y;
const IN_WORD = /(?<=[A-Za-z_.:\\/%])/y;
const AFTER_COMMAND = /(?![\\/]|\.\w)/y;

/** What may stand between two commands of one formula. */
const TERMS = /(?:[ \d.,+=<>()/|^-]|[A-Za-z](?![A-Za-z])|\\[,;]){0,24}(?=\\[A-Za-z]{2})/y;
const TERMS_BEGUN = /(?:[ \d.,+=<>()/|^_-]|[A-Za-z](?![A-Za-z])|\\[,;]){0,24}(?:\\[A-Za-z]{0,20}(?:\[\w{0,3}\]?)?)?$/y;
const RIGHT_BRACKET = /(?<=\\right)[)\]|]/y;
/** These show nothing alone. */
const NEEDS_REST = /\\(?:left|q?quad)/y;
const SCRIPT = /[_^](?:(?=\{)|[A-Za-z\d](?![A-Za-z]))/y;
/** A factor straight after a command belongs to it if it has a power, as in `\pi r^2`. */
const BASE = / ?[A-Za-z](?=\^)/y;
const DEEPEST = 8;

/** Where a command's groups and scripts end, given where its formula begins and where its name ends. */
function endOfArguments(scan: Scan, at: number, from: number): Step {
  const { text } = scan;
  const limit = at + REACH.label;
  for (let end = from, depth = 0; end < limit && depth <= DEEPEST; end += 1) {
    if (end >= text.length && !scan.complete) return WAIT;
    const char = text[end];
    if (depth === 0 && char !== '{') {
      if (scan.awaits(TERMS_BEGUN, end)) scan.doubtFrom(at);
      const next = endOfMatch(SCRIPT, text, endOfMatch(BASE, text, end) ?? end);
      if (next === undefined) return end;
      end = next - 1;
    } else if (char === undefined || char === '\n' || char === '`') return undefined;
    else if (char === '\\') end += 1;
    else if (char === '{') depth += 1;
    else if (char === '}') depth -= 1;
  }
  return undefined;
}

const isBalanced = (tex: string): boolean => tex.split('(').length === tex.split(')').length;

/** Where the commands end that follow the one ending at `first`, with only terms between them. */
function endOfCommands(scan: Scan, at: number, first: number): Step {
  const { text } = scan;
  for (let end = first, best = first; ;) {
    const next = endOfMatch(TERMS, text, end);
    const name = next && !/\. /.test(text.slice(end, next)) ? endOfMatch(COMMAND, text, next) : undefined;
    const after = name && endOfArguments(scan, at, endOfMatch(RIGHT_BRACKET, text, name) ?? name);
    if (after === WAIT) scan.doubtFrom(at);
    if (!after || after === WAIT) return best;
    end = after;
    if (isBalanced(text.slice(at, end))) best = end;
  }
}

function readBare(scan: Scan, at: number): Step {
  const { text } = scan;
  const name = endOfMatch(COMMAND, text, at);
  if (name === undefined) return undefined;
  const isSure = scan.sees(SURE, at);
  if (!isSure && scan.awaits(TERMS_BEGUN, name)) scan.doubtFrom(at);
  const standsInMaths = (): boolean =>
    !scan.sees(IN_WORD, at) &&
    scan.sees(AFTER_COMMAND, name) &&
    (scan.sees(AFTER_MATHS, at) || scan.sees(BEFORE_MATHS, name));
  if (!isSure && !standsInMaths()) return undefined;
  const first = endOfArguments(scan, at, name);
  if (first === undefined || first === WAIT) return first;
  // An operator is converted alone, since what stands before it is outside the formula.
  const takesRest = isSure || scan.sees(NEEDS_REST, at);
  const end = (takesRest && endOfCommands(scan, at, first)) || first;
  return scan.push('tex', at, end, 0, 0, isSure ? undefined : showIfKnown);
}

/** TeX with no delimiters. A command such as `\frac{…}` is a formula anywhere, and one such as `\le` among terms. */
export const bareFormula: Rule = {
  example: String.raw`So \frac{a}{b} \le 1.`,
  nearMiss: String.raw`Type \alpha to get it.`,
  needs: 'formula',
  marks: { '\\': readBare },
};
