import { concatMap, defer, map, of, tap, type Observable } from 'rxjs';
import type { Transport } from '../../lib/transport/index.js';
import type { Requester } from './request.js';

/** Feishu has no typing indicator. A reaction on the question stands in for one, and stays until it is removed. */
export function reactionTo(messageId: string, request: Requester): NonNullable<Transport['typing']> {
  const path = `im/v1/messages/${messageId}/reactions`;
  let known: string | undefined;
  const add = (): Observable<string> =>
    request('POST', path, { reaction_type: { emoji_type: 'Typing' } }).pipe(
      map(({ reaction_id: id = '' }) => (known = id)),
    );

  return {
    everyMs: Infinity,
    show: add,
    // If the answer with the id was lost, the reaction is added again to learn one.
    hide: () =>
      defer(() => (known ? of(known) : add())).pipe(
        concatMap((id) => request('DELETE', `${path}/${encodeURIComponent(id)}`)),
        tap(() => (known = undefined)),
      ),
  };
}
