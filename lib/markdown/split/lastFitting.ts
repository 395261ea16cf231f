import type { Line } from '../parse/line.js';
import { cutBefore, type Cut, type Passage } from './passage.js';

/** Gives the last cut of one kind up to an offset. */
type CutUpTo = (offset: number) => Cut | undefined;

/** From a load this high, an estimate of where the limit lies is too rough to settle for. */
const FAR_OVER = 1.5;
/** The share of a piece that may stay unused, to save further tries. */
const CLOSE_ENOUGH = 1 / 32;

/**
 * The latest cut of one kind that fits, or one close to it. Each try is aimed by how far over the last one was. Searches
 * that may try the same cuts share `overloads`, which has the loads of those that did not fit, by offset.
 */
export function lastFitting(
  passage: Passage,
  limit: number,
  cutUpTo: CutUpTo,
  overloads?: Map<number, number>,
): Cut | undefined {
  const { start } = passage;
  let { overflow } = passage;
  let before = limit;
  for (;;) {
    const likely = overflow ? start + Math.ceil((overflow.end - start) / overflow.load) : Infinity;
    let cut: Cut | undefined;
    // With no cut up to there, going back one cut at a time would draw the piece for each.
    for (let aim = likely; !cut && aim < before; aim = Math.ceil((aim + before) / 2)) cut = cutUpTo(aim);
    cut ??= cutUpTo(before);
    if (!cut) return undefined;
    const end = passage.offsetOf(cut);
    const load = overloads?.get(end) ?? passage.load(cut);
    if (load <= 1)
      return overflow && overflow.load >= FAR_OVER ? fill(passage, cut, Math.min(before, overflow.end), cutUpTo) : cut;
    overloads?.set(end, load);
    overflow = { end, load };
    before = end - 1;
  }
}

/** Halves the stretch between a cut that fits and the offset `limit`, until little of it is left. */
function fill(passage: Passage, fitting: Cut, limit: number, cutUpTo: CutUpTo): Cut {
  let best = fitting;
  let [low, high] = [passage.offsetOf(best), limit];
  while (high - low > Math.max(1, (low - passage.start) * CLOSE_ENOUGH)) {
    const middle = Math.floor((low + high) / 2);
    const cut = cutUpTo(middle);
    const isNew = cut !== undefined && passage.offsetOf(cut) > passage.offsetOf(best);
    if (isNew && passage.load(cut) > 1) high = Math.min(middle, passage.offsetOf(cut));
    else [best, low] = [isNew ? cut : best, middle];
  }
  return best;
}

/** The latest fitting cut before one of the lines that `accepts`, up to line `last`. */
export function lastBetweenLines(
  passage: Passage,
  last: number,
  accepts: (line: Line, index: number) => boolean,
): Cut | undefined {
  return lastFitting(passage, Infinity, (offset) => {
    for (let index = Math.min(last, passage.lines.length - 1); index > passage.first; index -= 1) {
      if (accepts(passage.line(index), index) && passage.endBefore(index) <= offset) return cutBefore(index);
    }
    return undefined;
  });
}
