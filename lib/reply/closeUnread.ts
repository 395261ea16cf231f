import { openStream } from '../sources/openStream.js';

/** Ends the request behind a stream that no reply will read. Any other source has not started. */
export function closeUnread(source: unknown): void {
  if (!(Symbol.asyncIterator in Object(source))) return;
  try {
    openStream('sendReply', source as AsyncIterable<unknown>).cancel();
  } catch {
    // It is over, or another reader has it.
  }
}
