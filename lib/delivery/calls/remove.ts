import * as E from 'fp-ts/lib/Either.js';
import { map, type Observable } from 'rxjs';
import type { Transport } from '../../model/index.js';
import type { Caller } from './caller.js';
import { newNonce } from './nonce.js';
import { FOR_CLEAN_UP, type Persistence } from './persistence.js';

export type Editing = NonNullable<Transport['editing']>;

/** Takes a message out of the chat, and tells whether it is gone. If its turn does not come, clean-up sees to it. */
export function remove(
  caller: Caller,
  editing: Editing,
  id: string,
  persistence: Persistence,
  ifLeft: 'preview-left' | 'not-replaced' = 'preview-left',
  nonce = newNonce(),
): Observable<boolean> {
  return caller
    .insist('remove', () => editing.remove(id, { nonce }), persistence)
    .pipe(
      map(({ outcome }) => {
        if (E.isRight(outcome) || outcome.left.kind === 'gone') {
          caller.tell({ type: 'removed', id });
          return true;
        }
        if (outcome.left.skipped && !persistence.isCleanUp)
          caller.putOff(() => remove(caller, editing, id, FOR_CLEAN_UP, ifLeft, nonce));
        else caller.absorb(ifLeft, `It could not be removed. ${outcome.left.reason}`);
        return false;
      }),
    );
}
