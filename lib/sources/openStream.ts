import { noop } from 'rxjs';

/** What streams offer besides iteration. */
interface Extras<Chunk> {
  /** OpenAI and Anthropic. */
  readonly controller?: AbortController;
  /** Their `.stream()` helpers. */
  readonly ended?: boolean;
  done?(): unknown;
  /** Web streams. */
  getReader?(): { read(): Promise<IteratorResult<Chunk>>; cancel(): Promise<void> };
  /** Node streams. */
  destroy?(): void;
  /** Ollama's iterator. */
  abort?(): void;
  /** A query of the Claude Agent SDK. */
  close?(): unknown;
  /** A run of the OpenAI Agents SDK. */
  toStream?(): Extras<Chunk>;
  readonly cancelled?: boolean;
}

export interface OpenStream<Chunk> {
  readonly chunks: AsyncIterator<Chunk>;
  /** Ends the request by every means that the stream has. */
  cancel(): void;
  /** Call after the last chunk. It tells whether the stream was aborted, or throws an error that the stream kept back. */
  wasAborted(): Promise<boolean>;
}

const alreadyRead = new WeakSet<object>();

/** Starts to read `stream`, for the source called `name`. */
export function openStream<Chunk>(name: string, stream: AsyncIterable<Chunk> & Extras<Chunk>): OpenStream<Chunk> {
  if (typeof stream?.[Symbol.asyncIterator] !== 'function') {
    throw new TypeError(
      `${name} needs a stream, but got something that is not async iterable. If it is a whole response, ask the SDK ` +
        'for a stream (stream: true, generateContentStream or streamText), or pass its text to of().',
    );
  }
  // A helper that has ended would never yield nor finish.
  if (alreadyRead.has(stream) || stream.ended === true) {
    throw new TypeError(
      `${name} got a stream that is over or is being read. Pass (signal) => a new request, so that each subscription ` +
        'has its own, or put share() after the source.',
    );
  }

  // The iterator of a web stream would cancel only once the pending read has returned.
  const reader = (stream.toStream?.() ?? stream).getReader?.();
  const chunks: AsyncIterator<Chunk> = reader ? { next: () => reader.read() } : stream[Symbol.asyncIterator]();
  // These streams can be read only once. Any other iterable may start afresh for each subscription.
  if (reader || stream.controller || stream.destroy || stream.abort || stream.close || Object.is(chunks, stream))
    alreadyRead.add(stream);

  const cancel = async (): Promise<void> => {
    stream.controller?.abort();
    stream.destroy?.();
    stream.abort?.();
    await Promise.all([stream.close?.(), reader ? reader.cancel() : chunks.return?.()]);
  };

  return {
    chunks,
    cancel: () => void cancel().catch(noop),
    async wasAborted() {
      // OpenAI's helpers drop an error that comes while chunks are queued.
      if (stream.ended === true) await stream.done?.();
      return stream.controller?.signal.aborted === true || stream.cancelled === true;
    },
  };
}
