import { isEmphasis, type Span } from '../parse/span.js';
import { findSpans } from '../parse/spans.js';
import { omit } from '../write/piece.js';
import type { Passage } from './passage.js';
import { closerOf, openerOf, type Marks, type Placed } from './spanIndex.js';

/** How many spans of each kind of emphasis there are, in a form that can be compared. */
const emphasisIn = (spans: readonly Span[]): string =>
  spans
    .map(({ kind }) => kind)
    .filter(isEmphasis)
    .toSorted()
    .join();

/** A cut from index `end` to `resume`, with the marks that it closes and opens again, and the offsets that it leaves out. */
interface Proposal {
  readonly end: number;
  readonly resume: number;
  readonly marks: readonly Marks[];
  readonly omitted: readonly number[];
}

/**
 * Whether both sides of a cut still have their emphasis, given the spans `around` it. Marks pair up by their neighbours,
 * so those that a cut adds may pair wrongly: `~~a ~~b~~` and a closer end in four tildes.
 */
export function keepsEmphasis(
  { spans, start, before, bounds }: Passage,
  { text, offset }: { readonly text: string; readonly offset: number },
  around: readonly Placed[],
  { end, resume, marks, omitted }: Proposal,
): boolean {
  const outer = around.at(-1);
  if (!outer || !around.some(({ kind }) => isEmphasis(kind))) return true;
  const gone = [...(before?.omitted ?? []), ...omitted];
  const readsAsBefore = (opener: string, from: number, to: number, closer: string): boolean => {
    const side = opener + omit(text.slice(from, to), offset + from, gone).trimStart() + closer;
    const expected = spans.overlapping(offset + from, offset + to).filter((span) => !gone.includes(span.start));
    return emphasisIn(findSpans(side, 0, true, bounds.reading).spans) === emphasisIn(expected);
  };
  const reopened = outer.start < start ? (before?.opener ?? '') : '';
  const last = outer.end - offset;
  return (
    readsAsBefore(reopened, Math.max(outer.start, start) - offset, end, closerOf(marks)) &&
    (last > text.length || readsAsBefore(openerOf(marks), resume, last, ''))
  );
}
