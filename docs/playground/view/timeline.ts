import { byId, element, setText } from '../dom.js';
import type { Marble } from '../model/marble.js';
import type { Recording, Row } from '../model/record.js';

/** Marbles of a kind that fall in the same one of this many steps are drawn as one. */
const STEPS = 90;
const EXCERPT_CHARS = 80;

/** Draws a row for each operator, and returns what moves the rows to a given time. */
export function openTimeline({ rows, duration }: Recording): (now: number) => void {
  const timeline = byId('timeline');
  const drawn = rows.map((row) => ({ ...row, latest: element('span', 'latest') }));
  timeline.replaceChildren(
    ...drawn.map((row) => element('li', '', element('code', 'name', row.name), row.latest, lane(row, duration))),
  );

  return (now) => {
    timeline.style.setProperty('--now', String(now / duration));
    for (const { marbles, latest } of drawn) {
      const count = marbles.findLastIndex(({ at }) => at <= now) + 1;
      const last = marbles[count - 1];
      setText(latest, last ? `${count} out · ${excerpt(last)}` : 'nothing out');
    }
  };
}

function lane({ marbles }: Row, duration: number): HTMLElement {
  const step = ({ at }: Marble): number => Math.floor((at / duration) * STEPS);
  const groups = new Map<string, { marble: Marble; first: number; last: number }>();
  const counts: Partial<Record<Marble['kind'], number>> = {};
  for (const marble of marbles) {
    const number = (counts[marble.kind] = (counts[marble.kind] ?? 0) + 1);
    const place = `${marble.kind} ${step(marble)}`;
    groups.set(place, { marble, first: number, ...groups.get(place), last: number });
  }

  const drawn = [...groups.values()].map(({ marble, first, last }) => {
    const numbered = marble.kind === 'block' || marble.kind === 'message';
    const label = first === last ? `${first}` : `${first}–${last}`;
    const mark = element('span', `marble ${marble.kind}`, numbered ? label : '');
    mark.style.setProperty('--at', String(marble.at / duration));
    mark.style.left = `${(step(marble) / STEPS) * 100}%`;
    mark.title = excerpt(marble);
    return mark;
  });
  // The line above the lane says the same in words.
  return Object.assign(element('div', 'lane', ...drawn), { ariaHidden: 'true' });
}

const excerpt = ({ kind, text }: Marble): string =>
  kind === 'event' ? text : `${kind} ${JSON.stringify(text.slice(0, EXCERPT_CHARS).toWellFormed())}`;
