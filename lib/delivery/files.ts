import * as E from 'fp-ts/lib/Either.js';
import { concatMap, map, of, type Observable } from 'rxjs';
import type { Message, Receipt } from '../model/index.js';
import type { Caller } from './calls/caller.js';
import type { Outcome } from './calls/outcome.js';
import { flaggedIf } from './calls/send.js';
import { isFile, upload, type FileMessage } from './calls/upload.js';
import type { Fallback } from './previews/fallback.js';

const REST = { name: 'reply.md', mediaType: 'text/markdown' };

type Delivered = Observable<Outcome<Receipt>>;

/** Sends a file, or else its name. Whatever keeps a file out, the chat may still take text. */
export function sendFile(caller: Caller, preview: Fallback, message: FileMessage, reply: boolean): Delivered {
  const byName = (reason: string): Delivered => {
    caller.absorb('file-not-sent', `${message.file.name}. ${reason}`);
    return preview.finish(message, reply).pipe(map(E.map((receipt): Receipt => ({ ...receipt, fileNotSent: true }))));
  };
  if (!caller.transport.upload) return byName('This chat takes no files.');
  return preview.clear().pipe(
    concatMap(() => upload(caller, message, reply)),
    concatMap((outcome) => {
      if (E.isRight(outcome) || outcome.left.kind === 'stopped' || caller.brake.is('halted')) return of(outcome);
      return byName(outcome.left.reason).pipe(flaggedIf(() => outcome.left.mayHaveArrived === true));
    }),
  );
}

/** Sends messages as one Markdown file. Its name alone would lose their text, so this one can fail. */
export function sendAsFile(caller: Caller, preview: Fallback, holds: readonly Message[], reply: boolean): Delivered {
  const file = { ...REST, data: new TextEncoder().encode(caller.origins.markdownOf(holds)) };
  const noted = (receipt: Receipt): Receipt => {
    caller.absorb('sent-as-file', `${holds.length} messages are in ${file.name}.`);
    for (const message of holds.filter(isFile))
      caller.absorb('file-not-sent', `${message.file.name}. maxMessages leaves no room for it.`);
    return { ...receipt, holds };
  };
  return preview.clear().pipe(
    concatMap(() => upload(caller, { type: 'message', text: file.name, file }, reply)),
    map(E.map(noted)),
  );
}
