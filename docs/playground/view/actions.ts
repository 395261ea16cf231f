// What the reader does to a reply: stop it, or answer its question.
import { filter, fromEvent, map, merge, scan, startWith } from 'rxjs';
import type { Observable } from 'rxjs';
import { byId, setText } from '../dom.js';
import type { Recording } from '../model/record.js';
import type { Actions } from '../model/settings.js';

const stopButton = byId('stop');
const now = (): number => Math.round(byId<HTMLInputElement>('time').valueAsNumber);

type Change = (before: Actions) => Actions;

/** What the reader has done so far, which at first is nothing. A second press of Stop undoes the first. */
export function readerActions(): Observable<Actions> {
  const stops = fromEvent(stopButton, 'click').pipe(
    filter(() => stopButton.ariaDisabled !== 'true'),
    map(
      (): Change =>
        ({ stopAt }) =>
          stopAt === undefined ? { stopAt: now() } : {},
    ),
  );
  const answers = fromEvent(byId('messages'), 'click', ({ target }) => target).pipe(
    filter((target) => target instanceof HTMLButtonElement),
    map(({ name: messageId, value: data }): Change => {
      // The button is about to go, and the focus would go with it.
      byId('messages').focus();
      return (before) => ({ ...before, answer: { at: now(), messageId, data } });
    }),
  );
  return merge(stops, answers).pipe(
    scan((before: Actions, change) => change(before), {}),
    startWith({}),
  );
}

/** Returns what fits Stop to a given time. There is something to stop only while the model writes. */
export function openStop({ settings: { stopAt }, modelEnd }: Recording): (at: number) => void {
  setText(stopButton, stopAt === undefined ? 'Stop' : 'Undo stop');
  // A button that is `disabled` would lose the focus.
  return (at) => (stopButton.ariaDisabled = String(stopAt === undefined && at >= modelEnd));
}
