import * as E from 'fp-ts/lib/Either.js';
import { map, type Observable } from 'rxjs';
import type { Transport } from '../../model/index.js';
import type { Caller } from './caller.js';
import { newNonce } from './nonce.js';
import { FOR_CLEAN_UP, type RetryPolicy } from './retryPolicy.js';

export type Editing = NonNullable<Transport['editing']>;

interface Removal {
  /** The note to give if the message stays. */
  readonly ifLeft?: 'preview-left' | 'not-replaced' | 'not-taken-back';
  /** Is called once it is gone, even if that is only during the clean-up. */
  readonly onGone?: (() => void) | undefined;
  readonly nonce?: string;
}

/** Takes a message out of the chat, and tells whether it is gone. If the call is skipped, the reply's clean-up makes it. */
export function remove(
  caller: Caller,
  editing: Editing,
  id: string,
  policy: RetryPolicy,
  { ifLeft = 'preview-left', onGone, nonce = newNonce() }: Removal = {},
): Observable<boolean> {
  return caller
    .required('remove', () => editing.remove(id, { nonce }), policy)
    .pipe(
      map(({ outcome }) => {
        if (E.isRight(outcome) || outcome.left.kind === 'gone') {
          onGone?.();
          caller.tell({ type: 'removed', id });
          return true;
        }
        if (outcome.left.skipped && !policy.isCleanUp)
          caller.leaveForCleanUp(() => remove(caller, editing, id, FOR_CLEAN_UP, { ifLeft, onGone, nonce }));
        else caller.absorb(ifLeft, `It could not be removed. ${outcome.left.reason}`);
        return false;
      }),
    );
}
