import type { Run } from '../parse/emphasis.js';
import type { Rescanner } from '../parse/rescanner.js';
import type { OpenTag } from '../parse/scan.js';

/** A bracket that stays open for longer than this is text. */
const LONGEST_LABEL = 120;
/** Hiding some markup can leave more unfinished. Each look reads the whole text, so there are only this many more. */
const MOST_LOOKS = 4;

/** Makes an unfinished paragraph or cell look finished: hides the markup it has only begun, and closes its spans. */
export function repair(text: string, scanner: Rescanner, hidesBrackets = true, looks = MOST_LOOKS): string {
  const { runs, brackets, tags, stop } = scanner.findSpans(text, false);
  if (stop === text.length && runs.length + brackets.length + tags.length === 0) return text.trimEnd();
  const rest = text.slice(stop);
  // A tag that a space follows is more likely named than used.
  const opened = tags.filter(({ end }) => text[end] !== ' ');
  if (opened.length > 0 && looks > 0) return repair(without(text, opened), scanner.next, hidesBrackets, looks - 1);
  const label = rest.startsWith('](') ? brackets.at(-1) : undefined;
  if (label !== undefined && looks > 0)
    return repair(
      text.slice(0, label) + text.slice(label, stop).replace(/^!?\[/, ''),
      scanner.next,
      hidesBrackets,
      looks - 1,
    );
  // Until its target begins, it may or may not be a link. Straight after a word it is an index.
  const doubtful = brackets.find((at) => text.length - at < LONGEST_LABEL && !/[\w\]]/.test(text.charAt(at - 1)));
  if (doubtful !== undefined && hidesBrackets) return repair(text.slice(0, doubtful), scanner.next, false, looks - 1);
  const settled = text.slice(0, stop);
  return closeRuns(settled + showable(rest, settled), runs);
}

/** What is surely the start of markup: a target, code, an address, a tag, a mark, or TeX that no `$` ends. */
const HALF_WRITTEN = /^(?:\]\(|`|https?:|www\.|<(?:\/|[a-z]|$)|[*_~]+$)|\\(?:[A-Za-z([][^$]*)?$/;

/** The same for a text that was stopped. No more will come, so what might only have become markup is shown. */
export function repairStopped(text: string, scanner: Rescanner): string {
  const { runs, tags, stop } = scanner.findSpans(text, false);
  const isHalfWritten = tags.length > 0 || HALF_WRITTEN.test(text.slice(stop));
  return isHalfWritten ? repair(text, scanner, false) : closeRuns(text, runs);
}

const without = (text: string, tags: readonly OpenTag[]): string =>
  tags.map(({ start }, index) => text.slice(tags[index - 1]?.end ?? 0, start)).join('') + text.slice(tags.at(-1)?.end);

/** The start of what is more likely a price or a variable than a formula, as far as it holds no markup. */
const PRICE = /^\$(?: ?\d|[A-Z]{2})(?![^]*[\\^{=])[^*_~`[<$&]*/;

/** What can be shown of the end that more text could still change. */
function showable(rest: string, before: string): string {
  const [ticks] = /^`+/.exec(rest) ?? [];
  if (ticks === undefined) {
    if (rest[0] === '$') return PRICE.exec(rest)?.[0] ?? '';
    const [, name, code] = /^<(\w+)>([^<]*[^\s<])/.exec(rest) ?? [];
    if (code) return `<${name}>${code}</${name}>`;
    const isText = rest[0] === ']' || /^<[^a-z/]/i.test(rest) || (rest === '!' && /\S$/.test(before));
    return isText ? rest : '';
  }
  const code = rest.slice(ticks.length).replace(/(?<![\s`])[\s`]+$/, '');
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
