import type { Observable } from 'rxjs';
import type { ReplyEvent, ReplyInput } from '../model/index.js';
import { callback } from '../support/options.js';
import { readStream } from './readStream.js';
import type { StreamSource } from './types.js';

type Picked = ReplyInput | null | undefined;

/**
 * Reads any async iterable. For each chunk, `pick` returns text, an event, an array of those, or nothing.
 *
 * Unsubscribing aborts the signal and cancels the stream. An error from the stream or from `pick` is passed on.
 */
export function fromStream<Chunk>(
  open: StreamSource<AsyncIterable<Chunk>>,
  pick: (chunk: Chunk) => Picked | readonly Picked[],
): Observable<ReplyEvent> {
  callback('pick', pick);
  return readStream<Chunk, ReplyEvent>('fromStream', open, (emit) => {
    const send = (picked: Picked | readonly Picked[]): void => {
      if (!picked) return;
      if (typeof picked === 'string') emit({ type: 'text_delta', text: picked });
      else if (isList(picked)) picked.forEach(send);
      else emit(picked);
    };
    return { read: (chunk) => send(pick(chunk)) };
  });
}

const isList: (picked: unknown) => picked is readonly Picked[] = Array.isArray;
