import { catchError, concat, defer, filter, fromEvent, map, of, switchMap, timer } from 'rxjs';
import { byId, setText } from '../dom.js';

const CONFIRM_MS = 2000;

/** Makes the button `copy-<id>` copy a text, by default that of the element `<id>`. */
export function offerCopy(id: string, text = (): string => byId(id).textContent): void {
  const button = byId(`copy-${id}`);
  const copied = defer(() => navigator.clipboard.writeText(text())).pipe(
    map(() => 'Copied'),
    catchError(() => of('The browser refused to copy.')),
  );
  fromEvent(button, 'click')
    .pipe(
      // The click itself may have brought a fault in the settings to light.
      filter(() => !button.closest('[inert]')),
      switchMap(() => concat(copied, timer(CONFIRM_MS).pipe(map(() => '')))),
    )
    .subscribe((outcome) => setText(byId(`copied-${id}`), outcome));
}
