import { codeAt } from '../../support/fastStrings.js';
import { charAt, charBefore, isPunctuation, isSpace } from './characters.js';

const SPACE = 0x20;
const CAPITAL_A = 0x41;
const CAPITAL_Z = 0x5a;
const LAST_ASCII = 0x7f;

/** A run of `*` or `_`, or two tildes. Matching uses it up from its inner side, and what is left keeps its `length`. */
export interface Run {
  readonly char: string;
  readonly length: number;
  canOpen: boolean;
  canClose: boolean;
  /** It breaks the flanking rules, but plainly ends bold text if `**` is open. */
  closesBold: boolean;
  readonly start: number;
  readonly end: number;
}

/** Two delimiters of `size` characters each that match, from the start of one to the end of the other. */
export interface Pair {
  readonly start: number;
  readonly end: number;
  readonly size: number;
}

/** CommonMark's flanking rules. */
export function runAt(text: string, start: number, end: number): Run {
  const char = text.charAt(start);
  const before = charBefore(text, start);
  const after = charAt(text, end);
  let canOpen = !isSpace(after);
  let canClose = !isSpace(before);
  if (canOpen && canClose) {
    const marksBefore = isPunctuation(before);
    const marksAfter = isPunctuation(after);
    const inWords = char !== '_';
    canOpen = marksBefore || (inWords && !marksAfter);
    canClose = marksAfter || (inWords && !marksBefore);
  }
  return { char, length: end - start, canOpen, canClose, closesBold: false, start, end };
}

/** Whether a pair of marks opens before a capital or another script, or closes before a space, as most do. No rule doubts those. */
export function isPlainBold({ start, end, length, canOpen, canClose }: Run, text: string): boolean {
  if (length !== 2 || canOpen === canClose) return false;
  const after = codeAt(text, end);
  if (canClose) return after <= SPACE;
  return codeAt(text, start - 1) <= SPACE && ((after >= CAPITAL_A && after <= CAPITAL_Z) || after > LAST_ASCII);
}

function matches(opener: Run, closer: Run): boolean {
  if (opener.char !== closer.char) return false;
  if (closer.closesBold) return opener.length === 2;
  if (opener.char === '~' || !(opener.canClose || closer.canOpen)) return true;
  // CommonMark's rule of three, which lets `*a**b*` be one span.
  return (opener.length + closer.length) % 3 !== 0 || opener.length % 3 === 0;
}

/** Closers of one kind match the same openers. */
const kindOf = ({ char, closesBold, canOpen, length }: Run): number =>
  12 * char.charCodeAt(0) + (closesBold ? 6 : 0) + (canOpen ? 3 : 0) + (length % 3);

/** Pairs up runs, and returns the pairs and the runs still waiting for a closer. */
export function matchRuns(runs: readonly Run[]): { pairs: Pair[]; openers: Run[] } {
  const pairs: Pair[] = [];
  const openers: Run[] = [];
  // A kind of closer that found no opener need not search below that point again, which keeps this linear.
  let searchedUpTo: Map<number, number> | undefined;

  for (const run of runs) {
    let { start } = run;
    for (let index = openers.length - 1; (run.canClose || run.closesBold) && start < run.end; index -= 1) {
      const opener = openers[index];
      if (!opener || opener.start < (searchedUpTo?.get(kindOf(run)) ?? -1)) {
        (searchedUpTo ??= new Map()).set(kindOf(run), start);
        break;
      }
      if (!matches(opener, run)) continue;
      let { end } = opener;
      while (end > opener.start && start < run.end) {
        const size = Math.min(2, end - opener.start, run.end - start);
        end -= size;
        start += size;
        pairs.push({ start: end, end: start, size });
      }
      while (openers.length > index) openers.pop();
      if (end > opener.start) openers.push({ ...opener, end });
    }
    if (run.canOpen && start < run.end) openers.push(start === run.start ? run : { ...run, start });
  }
  return { pairs, openers };
}
