// Follows a reply's expected steps through what a reader sees, by every route at once.
import { textOf } from '../formatting.js';
import type { Mark, Meant, Run } from '../formatting.js';
import { visible } from './expectation.js';
import type { Bag, Choice, Step } from './expectation.js';

export interface Seen {
  /** The visible characters. */
  readonly text: string;
  /** The formatting at each offset. */
  readonly marks: readonly (readonly Mark[])[];
  /** The offsets that had white space before them. */
  readonly gaps: ReadonlySet<number>;
  /** The offsets at which a message starts or ends. */
  readonly edges: ReadonlySet<number>;
}

/** Whether some marks will do for what was meant. */
export type Fits = (meant: Meant, shown: readonly Mark[], inTable: boolean) => boolean;

export function squeeze(messages: readonly (readonly Run[])[]): Seen {
  const gaps = new Set<number>();
  let text = '';
  const edges = new Set([0]);
  for (const message of messages) {
    for (const word of textOf(message).split(/\s+/)) {
      gaps.add(text.length);
      text += visible(word);
    }
    edges.add(text.length);
  }
  const marks = messages.flat().flatMap((run) => Array.from(visible(run.text).split(''), () => run.marks));
  return { text, marks, gaps, edges };
}

function* afterChoice(choice: Choice, { text, marks, gaps, edges }: Seen, from: number, fits: Fits): Iterable<number> {
  const { oneOf, spaced, filler, orEdge, meant } = choice;
  if (orEdge && edges.has(from)) yield from;
  for (let at = from; at <= text.length; at++) {
    if ((!spaced || gaps.has(at)) && (!meant || fits(meant, marks[at] ?? [], false))) {
      for (const option of oneOf) if (text.startsWith(option, at)) yield at + option.length;
    }
    if (!filler.includes(text.charAt(at))) return;
  }
}

function* afterBag({ all, filler }: Bag, { text, marks }: Seen, from: number, fits: Fits): Iterable<number> {
  const owed = all.flatMap(({ oneOf: [first = ''], meant }) => first.split('').map((unit) => ({ unit, meant })));
  for (let at = from; at <= text.length; at++) {
    if (owed.length === 0) yield at;
    const shown = marks[at] ?? [];
    const fitting = owed.filter(({ unit, meant }) => unit === text[at] && (!meant || fits(meant, shown, true)));
    // A character that fits several goes to the hardest to fit. A code block fits all, so there the order decides.
    if (!shown.includes('code block'))
      fitting.sort((a, b) => (b.meant?.marks.length ?? 0) - (a.meant?.marks.length ?? 0));
    if (fitting[0]) owed.splice(owed.indexOf(fitting[0]), 1);
    else if (!filler.includes(text.charAt(at))) return;
  }
}

export function excerpt({ text, gaps }: Seen, from: number, to: number): string {
  const start = Math.max(from, 0);
  const units = text.slice(start, to).split('');
  return JSON.stringify(units.map((unit, index) => (gaps.has(start + index) ? ` ${unit}` : unit)).join(''));
}

/** Where the last route ends, with the steps that are left, unless one reaches the end of both. */
export function follow(steps: readonly Step[], seen: Seen, fits: Fits): { at: number; rest: Step[] } | undefined {
  let reached = [0];
  for (const [index, step] of steps.entries()) {
    const next = reached.flatMap((at) => [
      ...('all' in step ? afterBag(step, seen, at, fits) : afterChoice(step, seen, at, fits)),
    ]);
    if (next.length === 0) return { at: Math.max(...reached), rest: steps.slice(index) };
    reached = [...new Set(next)];
  }
  return reached.includes(seen.text.length) ? undefined : { at: Math.max(...reached), rest: [] };
}
