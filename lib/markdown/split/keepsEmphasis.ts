import { isEmphasis, type Span } from '../parse/span.js';
import { findSpans } from '../parse/spans.js';
import type { Passage } from './passage.js';
import { closerOf, openerOf, type Placed } from './spanIndex.js';

/** How many spans of each kind of emphasis there are, in a form that can be compared. */
const emphasisIn = (spans: readonly Span[]): string =>
  spans
    .map(({ kind }) => kind)
    .filter(isEmphasis)
    .toSorted()
    .join();

/**
 * Whether both sides of a cut from index `end` to `resume` still have their emphasis, given the spans `around` it. Marks
 * pair up by their neighbours, so those that a cut adds may pair wrongly: `~~a ~~b~~` and a closer end in four tildes.
 */
export function keepsEmphasis(
  { spans, start, before, bounds }: Passage,
  { text, offset }: { readonly text: string; readonly offset: number },
  around: readonly Placed[],
  end: number,
  resume: number,
): boolean {
  const outer = around.at(-1);
  if (!outer || !around.some(({ kind }) => isEmphasis(kind))) return true;
  const readsAsBefore = (opener: string, from: number, to: number, closer: string): boolean => {
    const alone = findSpans(opener + text.slice(from, to).trimStart() + closer, 0, true, bounds.reading);
    return emphasisIn(alone.spans) === emphasisIn(spans.overlapping(offset + from, offset + to));
  };
  const reopened = outer.start < start ? (before?.opener ?? '') : '';
  const last = outer.end - offset;
  return (
    readsAsBefore(reopened, Math.max(outer.start, start) - offset, end, closerOf(around)) &&
    (last > text.length || readsAsBefore(openerOf(around), resume, last, ''))
  );
}
