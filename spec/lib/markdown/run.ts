import { from, Subject, VirtualTimeScheduler } from 'rxjs';
import type { Observable } from 'rxjs';
import { bufferBlocks, chunkText, coalesceBlocks, defineChannel, markdown, toDraftUpdates } from '../../../index.js';
import type { BufferBlocksOptions, Channel, ChunkOptions, DraftOptions, Update } from '../../../index.js';

export const texts = (values: readonly { text: string }[]): string[] => values.map(({ text }) => text);

/** A channel that escapes punctuation and counts bytes. */
export const escaping = defineChannel({
  id: 'escaping',
  textChunkLimit: 4000,
  render: (source) => ({ text: source.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&') }),
  measure: ({ text }) => Buffer.byteLength(text),
});

/** The values of a source that ends at once, or by the end of `drive`. */
function collect<T>(source: Observable<T>, drive?: () => void): T[] {
  const values: T[] = [];
  let failure: unknown = new Error('The stream did not end.');
  source.subscribe({
    next: (value) => values.push(value),
    error: (error) => (failure = error),
    complete: () => (failure = undefined),
  });
  drive?.();
  if (failure) throw failure;
  return values;
}

export const chunks = (reply: string, textChunkLimit: number, options: ChunkOptions = {}): string[] =>
  texts(chunkText(reply, markdown, { textChunkLimit, ...options }));

export const blocks = (tokens: readonly string[], options: BufferBlocksOptions): string[] =>
  texts(collect(from(tokens).pipe(bufferBlocks(options))));

/** Cuts a reply into blocks and merges them all again. */
export const coalesced = (tokens: readonly string[], options: BufferBlocksOptions): string[] =>
  texts(collect(from(tokens).pipe(bufferBlocks(options), coalesceBlocks({ maxChars: 1_000_000 }))));

/** The updates of a draft stream whose tokens come a virtual millisecond apart. */
export function updates(tokens: readonly string[], channel: Channel, options: DraftOptions): Update[] {
  const scheduler = new VirtualTimeScheduler();
  const source = new Subject<string>();
  return collect(source.pipe(toDraftUpdates(channel, options, scheduler)), () => {
    for (const token of tokens) {
      source.next(token);
      scheduler.maxFrames = scheduler.frame + 1;
      scheduler.schedule(() => {}, 1);
      scheduler.flush();
    }
    source.complete();
  });
}

/** The finished messages, without the note that their text part was still open, which only a stream has. */
export const messagesOf = (all: readonly Update[]): Update[] =>
  all
    .filter((update) => update.type === 'message')
    .map((message) => ({ ...message, origin: message.origin && { ...message.origin, openParts: undefined } }));
