// Holds a chat up against the reply that was sent to it.
import type { Content, Message, Receipt } from '../../index.js';
import type { Shown } from '../fakes/fake.js';
import { compare } from '../platforms/check/compare.js';
import type { Platform } from '../platforms/platform.js';

export interface Ending {
  readonly receipts: readonly Receipt[];
  readonly undelivered: readonly Message[];
}

/** `faults` is all that is wrong. `repeats` counts the further messages that a flagged receipt accounts for. */
export function audit(markdown: string, { receipts, undelivered }: Ending, chat: readonly Shown[], platform: Platform) {
  const read = (content: Content) => platform.read(content).trim();
  const quote = (content: Content) => JSON.stringify(read(content).slice(-50));
  const messages = [...receipts.map(({ message }) => message), ...undelivered];
  const links = messages.flatMap((message) => platform.links(message));
  const faults = compare(markdown, messages.map(read), links);
  let repeats = 0;
  let next = 0;

  for (const [index, { id, message, maybeRepeated }] of receipts.entries()) {
    const at = chat.findIndex((shown) => shown.id === id);
    if (at < next) {
      faults.push(`${at < 0 ? 'lost' : 'out of order'}: message ${index}`);
      continue;
    }
    const { content, streaming } = chat[at]!;
    if (read(content) !== read(message))
      faults.push(`wrong: message ${index} ends ${quote(content)}, not ${quote(message)}`);
    if (streaming) faults.push(`still streaming: message ${index}`);
    if (maybeRepeated) repeats += at - next;
    else if (at > next) faults.push(`unflagged repeat: ${quote(chat[next]!.content)} before message ${index}`);
    next = at + 1;
  }
  // After a failure, the first undelivered message may show, as a preview or unconfirmed.
  if (undelivered.length === 0 && next < chat.length) faults.push(`left over: ${quote(chat[next]!.content)}`);
  return { faults, repeats };
}
