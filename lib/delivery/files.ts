import * as E from 'fp-ts/lib/Either.js';
import { concatMap, map, of } from 'rxjs';
import type { Message, Receipt } from '../model/index.js';
import type { Caller } from './calls/caller.js';
import { withPossibleCopies, type Delivered, type Outgoing } from './calls/send.js';
import { upload, type FileToSend } from './calls/upload.js';
import type { PreviewChain } from './previews/previewChain.js';

const REST = { name: 'reply.md', mediaType: 'text/markdown' };

/** Whether a message is a part of the answer that became a file, such as code, for which its name is no substitute. */
export const standsForText = ({ file }: Message): boolean => (file?.standsFor ?? file?.language) !== undefined;

/**
 * Sends a message's file. If that fails for any reason, sends its name, since the chat may still take text. For one that
 * stands for text it fails instead, and that text is sent.
 */
export function sendFile(caller: Caller, previews: PreviewChain, outgoing: Outgoing, toSend: FileToSend): Delivered {
  const { file } = toSend;
  const byName = (reason: string): Delivered => {
    if (standsForText(outgoing.message)) return of(E.left({ kind: 'badFile', reason } as const));
    caller.absorb('file-not-sent', `${file.name}. ${reason}`);
    return previews.finish(outgoing).pipe(map(E.map((receipt): Receipt => ({ ...receipt, fileNotSent: true }))));
  };
  if (!caller.transport.upload) return byName('This chat takes no files.');
  return previews.clear().pipe(
    concatMap(() => upload(caller, toSend, outgoing.reply)),
    concatMap((outcome) => {
      if (E.isRight(outcome) || outcome.left.kind === 'stopped' || caller.stop.isHalted) return of(outcome);
      return byName(outcome.left.reason).pipe(withPossibleCopies(outcome.left.possibleCopies));
    }),
  );
}

/**
 * Sends the messages in `holds`, which follow those in `after`, as one Markdown file. If the upload fails, so does the
 * reply, because the file's name alone would lose their text.
 */
export function sendAsFile(
  caller: Caller,
  previews: PreviewChain,
  holds: readonly Message[],
  after: readonly Message[],
  reply: boolean,
): Delivered {
  const file = { ...REST, data: new TextEncoder().encode(caller.markup.markdownOf(holds, { after })) };
  const noted = (receipt: Receipt): Receipt => {
    caller.absorb('sent-as-file', `${holds.length} messages are in ${file.name}.`);
    for (const held of holds)
      if (held.file && !standsForText(held))
        caller.absorb('file-not-sent', `${held.file.name}. maxMessages leaves no room for it.`);
    return { ...receipt, holds };
  };
  return previews.clear().pipe(
    concatMap(() => upload(caller, { message: { type: 'message', text: file.name, file }, file }, reply)),
    map(E.map(noted)),
  );
}
