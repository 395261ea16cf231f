import * as E from 'fp-ts/lib/Either.js';
import { map, type Observable } from 'rxjs';
import type { Transport } from '../../model/index.js';
import type { Caller } from './caller.js';
import { newNonce } from './nonce.js';
import { FOR_CLEAN_UP, type RetryPolicy } from './retryPolicy.js';

export type Editing = NonNullable<Transport['editing']>;

/** Takes a message out of the chat, and tells whether it is gone. If the call is skipped, the reply's clean-up makes it. */
export function remove(
  caller: Caller,
  editing: Editing,
  id: string,
  policy: RetryPolicy,
  ifLeft: 'preview-left' | 'not-replaced' = 'preview-left',
  nonce = newNonce(),
): Observable<boolean> {
  return caller
    .required('remove', () => editing.remove(id, { nonce }), policy)
    .pipe(
      map(({ outcome }) => {
        if (E.isRight(outcome) || outcome.left.kind === 'gone') {
          caller.tell({ type: 'removed', id });
          return true;
        }
        if (outcome.left.skipped && !policy.isCleanUp)
          caller.leaveForCleanUp(() => remove(caller, editing, id, FOR_CLEAN_UP, ifLeft, nonce));
        else caller.absorb(ifLeft, `It could not be removed. ${outcome.left.reason}`);
        return false;
      }),
    );
}
