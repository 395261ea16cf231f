import type { Button, Channel, Message } from '../model/index.js';
import { chunk } from './chunker.js';
import { literal } from './literal.js';
import { chunkSettings, type ChunkSettings } from './options.js';

/** A message needs some text, and this is in no language. */
const SEE_BELOW = '↓';

/** The message of a `buttons` event, unless that has none. */
export const buttonsMessage = (buttons: readonly Button[], settings: ChunkSettings): Message[] =>
  buttons.length === 0 ? [] : chunk(SEE_BELOW, settings).map((message) => ({ ...message, buttons }));

/** The messages that list some links. With none, it is one that points to the buttons under it. */
export function linkList(links: readonly { label: string; url: string }[], channel: Channel): Message[] {
  const items = links.map(({ label, url }) => {
    const address = url.replace(/[\s<>\\]/g, encodeURIComponent);
    return `- [${literal(label.replace(/\s+/g, ' '))}](<${address}>)`;
  });
  return chunk(items.join('\n') || SEE_BELOW, chunkSettings(channel, {}));
}
