import type { Run } from '../parse/emphasis.js';
import { findSpans } from '../parse/spans.js';

/** A bracket that stays open for longer than this is text. */
const LONGEST_LABEL = 120;

/** Makes an unfinished paragraph or cell look finished: hides the markup it has only begun, and closes its spans. */
export function repair(text: string, hidesBrackets = true): string {
  const { runs, brackets, stop } = findSpans(text, 0, false);
  const rest = text.slice(stop);
  const label = rest.startsWith('](') ? brackets.at(-1) : undefined;
  if (label !== undefined) return repair(text.slice(0, label) + text.slice(label, stop).replace(/^!?\[/, ''));
  // Until its target begins, it may or may not be a link. Straight after a word it is an index.
  const doubtful = brackets.find((at) => text.length - at < LONGEST_LABEL && !/[\w\]]/.test(text.charAt(at - 1)));
  if (doubtful !== undefined && hidesBrackets) return repair(text.slice(0, doubtful), false);
  const settled = text.slice(0, stop);
  return closeRuns(settled + showable(rest, settled), runs);
}

/** What can be shown of the end that more text could still change. */
function showable(rest: string, before: string): string {
  const [ticks] = /^`+/.exec(rest) ?? [];
  if (ticks === undefined) {
    const isText = rest === ']' || /^<[^a-z/]/i.test(rest) || (rest === '!' && /\S$/.test(before));
    return isText ? rest : '';
  }
  const code = rest.slice(ticks.length).replace(/`+$/, '').trimEnd();
  return code === '' ? '' : ticks + code + ticks;
}

function closeRuns(text: string, runs: readonly Run[]): string {
  // The marks in `5*3` and `2**10` could open a span, but are far more likely not to.
  const open = runs.filter((run) => !/[a-z\d]/i.test(text.charAt(run.start - 1)));
  let shown = text.trimEnd();
  // A closer would join stray marks at the end.
  if (open.length > 0) shown = shown.replace(/(?<=\s)[*_~]+$/, '').trimEnd();
  let closers = '';
  for (const run of open.toReversed()) {
    if (run.end >= shown.length) shown = shown.slice(0, run.start).trimEnd();
    else closers += text.slice(run.start, run.end);
  }
  return shown + closers;
}
