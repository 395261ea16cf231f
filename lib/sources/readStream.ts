import { noop, Observable } from 'rxjs';
import { openStream, type OpenStream } from './openStream.js';
import { ProviderError } from './providerError.js';
import type { StreamSource } from './types.js';

/** The state of one subscription. Throwing fails the stream. */
interface ChunkReader<Chunk> {
  read(chunk: Chunk): void;
  end?(stream: AsyncIterable<Chunk>): void | Promise<void>;
  /** Gives the error to emit for one that was thrown. */
  explain?(error: unknown): unknown;
}

/** Opens the stream for each subscription, and aborts it on unsubscription or failure. */
export function readStream<Chunk, Event>(
  name: string,
  source: StreamSource<AsyncIterable<Chunk>>,
  createReader: (emit: (event: Event) => void) => ChunkReader<Chunk>,
): Observable<Event> {
  // The request may fail before anyone subscribes. The subscriber still gets the error.
  Promise.resolve(source).catch(noop);

  return new Observable((subscriber) => {
    const request = new AbortController();
    const reader = createReader((event) => subscriber.next(event));
    let stream: OpenStream<Chunk> | undefined;
    let exhausted = false;

    const run = async (): Promise<void> => {
      const opened = await (typeof source === 'function' ? source(request.signal) : source);
      stream = openStream(name, opened);
      if (subscriber.closed) return stream.cancel();
      while (!subscriber.closed) {
        const step = await stream.chunks.next();
        if (subscriber.closed) return;
        if (!step.done) {
          reader.read(step.value);
          continue;
        }
        exhausted = true;
        if (await stream.wasAborted()) throw new ProviderError('interrupted', 'aborted');
        await reader.end?.(opened);
        subscriber.complete();
      }
    };
    run().catch((error: unknown) => subscriber.error(reader.explain?.(error) ?? error));

    return () => {
      if (exhausted) return;
      request.abort();
      stream?.cancel();
    };
  });
}
