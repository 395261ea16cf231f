import { concat, fromEvent, of, scan } from 'rxjs';
import type { Observable } from 'rxjs';
import { byId, setText } from '../dom.js';
import type { Recording } from '../model/record.js';

const button = byId<HTMLButtonElement>('stop');

/** When the reader stopped the model: at first never, and never again once that is undone. */
export const stopTimes = (): Observable<number | undefined> =>
  concat(
    of(undefined),
    fromEvent(button, 'click', () => Math.round(byId<HTMLInputElement>('time').valueAsNumber)).pipe(
      scan<number, number | undefined>((stopAt, now) => (stopAt === undefined ? now : undefined), undefined),
    ),
  );

/** Returns what fits the button to a given time. There is something to stop only while the model writes. */
export function openStop({ settings: { stopAt }, rows: [model] }: Recording): (now: number) => void {
  setText(button, stopAt === undefined ? 'Stop' : 'Undo stop');
  const lastToken = model?.marbles.at(-1)?.at ?? 0;
  return (now) => (button.disabled = stopAt === undefined && now >= lastToken);
}
