import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { ProviderError, unwrapErrorEvent } from './providerError.js';
import { readStream } from './readStream.js';
import { recognise, type SourceName } from './recognise.js';
import { replyWriter, type ReplyWriter } from './replyWriter.js';
import type { StreamSource } from './types.js';

export interface ProviderReader<Chunk> {
  read(chunk: Chunk): void;
  /** The stream is over. A response that is still open after this counts as interrupted. */
  end?(stream: AsyncIterable<Chunk>): void | Promise<void>;
}

const HINTS: Partial<Record<SourceName, string>> = { fromLangChain: "A graph needs streamMode: 'messages'. " };

/** Reads an SDK's stream, and completes only if it was the right kind of stream and held a whole reply. */
export function readProvider<Chunk>(
  name: SourceName,
  source: StreamSource<AsyncIterable<Chunk>>,
  createReader: (reply: ReplyWriter) => ProviderReader<Chunk>,
): Observable<ReplyEvent> {
  return readStream<Chunk, ReplyEvent>(name, source, (emit) => {
    const reply = replyWriter(emit);
    const reader = createReader(reply);
    let recognised = false;
    return {
      read(chunk) {
        recognised ||= recognise(name, chunk);
        reader.read(chunk);
      },
      async end(stream) {
        if (!recognised) {
          throw new TypeError(
            `${name} found none of its SDK's events in the stream. Check that the server streams and that nothing ` +
              `else has read the stream. ${HINTS[name] ?? ''}For another format, use fromStream(open, pick).`,
          );
        }
        await reader.end?.(stream);
        const failure = reply.isResponding() ? new ProviderError('interrupted') : reply.failure();
        if (failure) throw failure;
      },
      explain: unwrapErrorEvent,
    };
  });
}
