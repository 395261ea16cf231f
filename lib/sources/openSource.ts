import { from, isObservable, of, type Observable, type ObservableInput } from 'rxjs';
import type { ReplyInput } from '../model/index.js';
import { readStream } from './readStream.js';

const isStream = (source: unknown): source is AsyncIterable<ReplyInput> => Symbol.asyncIterator in Object(source);

/**
 * Like RxJS's `from`, but a string is one whole text, and unsubscribing closes a stream at once. `from` would wait
 * for its next chunk, while the model runs on.
 */
export function openSource(source: ObservableInput<ReplyInput> | string): Observable<ReplyInput> {
  if (typeof source === 'string') return of(source);
  if (isObservable(source)) return source as Observable<ReplyInput>;
  return isStream(source)
    ? readStream<ReplyInput, ReplyInput>('sendReply', source, (read) => ({ read }))
    : from(source);
}
