import { byId, element, setText } from '../dom.js';
import { MARKS } from '../model/marble.js';
import type { Marble } from '../model/marble.js';
import type { Recording } from '../model/record.js';

const EXCERPT_CHARS = 80;
/** Marbles without a number are drawn as one when they are closer than this. */
const TICK_PX = 4;
const DIGIT_PX = 8;
const PADDING_PX = 12;

/** Neighbours of one kind, drawn as one marble. */
interface Group {
  readonly marble: Marble;
  readonly first: number;
  last: number;
}

/** Draws a row for each operator at the page's present width, and returns what moves the rows to a given time. */
export function openTimeline({ rows, duration }: Recording): (now: number) => void {
  const timeline = byId('timeline');
  const drawn = rows.map((row) => ({
    ...row,
    latest: element('span', 'latest'),
    // The line above the lane says the same in words.
    lane: Object.assign(element('div', 'lane'), { ariaHidden: 'true' }),
  }));
  timeline.replaceChildren(
    ...drawn.map(({ name, latest, lane }) => element('li', '', element('code', 'name', name), latest, lane)),
  );
  byId('legend').replaceChildren(...legendFor(rows.flatMap(({ marbles }) => marbles)));
  const pxPerMs = (drawn[0]?.lane.clientWidth ?? 0) / duration;
  for (const { lane, marbles } of drawn) lane.append(...group(marbles, pxPerMs).map((one) => draw(one, duration)));

  return (now) => {
    timeline.style.setProperty('--now', String(now / duration));
    for (const { marbles, latest } of drawn) {
      const count = marbles.findLastIndex(({ at }) => at <= now) + 1;
      const last = marbles[count - 1];
      setText(latest, last ? `${count} out · ${excerpt(last)}` : 'nothing out');
    }
  };
}

/** The kinds of mark that this reply has, and the line that shows the time. */
function legendFor(marbles: readonly Marble[]): HTMLElement[] {
  const kinds = new Set<string>(marbles.map(({ kind }) => kind));
  return [...Object.entries(MARKS).filter(([kind]) => kinds.has(kind)), ['now', 'now']].map(([kind, words]) =>
    element('li', '', element('span', `marble ${kind}`), words ?? ''),
  );
}

const isNumbered = ({ kind }: Marble): boolean => kind === 'block' || kind === 'message';
const labelOf = ({ first, last }: Group): string => (first === last ? `${first}` : `${first}–${last}`);
const widthOf = (one: Group): number => (isNumbered(one.marble) ? labelOf(one).length * DIGIT_PX + PADDING_PX : 0);

/** A marble joins the one before if it would touch it. */
function group(marbles: readonly Marble[], pxPerMs: number): Group[] {
  const groups: Group[] = [];
  const newest = new Map<Marble['kind'], Group>();
  for (const marble of marbles) {
    const before = newest.get(marble.kind);
    const number = (before?.last ?? 0) + 1;
    if (before && (marble.at - before.marble.at) * pxPerMs < widthOf(before) + TICK_PX) {
      before.last = number;
    } else {
      const started = { marble, first: number, last: number };
      groups.push(started);
      newest.set(marble.kind, started);
    }
  }
  return groups;
}

function draw(one: Group, duration: number): HTMLElement {
  const { marble } = one;
  const mark = element('span', `marble ${marble.kind}`, isNumbered(marble) ? labelOf(one) : '');
  mark.style.setProperty('--at', String(marble.at / duration));
  mark.style.left = `${(marble.at / duration) * 100}%`;
  if (isNumbered(marble)) mark.style.width = `${widthOf(one)}px`;
  if (marble.ms !== undefined) mark.style.width = `${(Math.min(marble.ms, duration - marble.at) / duration) * 100}%`;
  mark.title = excerpt(marble);
  return mark;
}

const excerpt = ({ kind, text }: Marble): string =>
  ['event', 'removed', 'call', 'failure', 'wait', 'stop', 'click'].includes(kind)
    ? text
    : `${kind} ${JSON.stringify(text.slice(0, EXCERPT_CHARS).toWellFormed())}`;
