import { catchError, concat, defer, fromEvent, map, of, switchMap, timer } from 'rxjs';
import { byId, setText } from '../dom.js';

const CONFIRM_MS = 2000;

/** Makes the button `copy-<id>` copy the text of the element `<id>`. */
export function offerCopy(id: string): void {
  const copied = defer(() => navigator.clipboard.writeText(byId(id).textContent)).pipe(
    map(() => 'Copied'),
    catchError(() => of('The browser refused. Select the text to copy it.')),
  );
  fromEvent(byId(`copy-${id}`), 'click')
    .pipe(switchMap(() => concat(copied, timer(CONFIRM_MS).pipe(map(() => '')))))
    .subscribe((outcome) => setText(byId(`copied-${id}`), outcome));
}
