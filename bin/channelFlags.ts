import { discord, markdown, plainText, slack, telegram, whatsapp } from '../index.js';
import type { Channel } from '../index.js';
import { MAX_PART_LENGTH } from '../lib/readReply.js';
import { oneOf, wholeNumber } from './flags.js';

const OTHERS = [telegram, discord, slack, whatsapp, plainText];
const OTHER_IDS = OTHERS.map(({ id }) => id);

export const CHANNEL_FLAGS = { channel: { type: 'string' }, limit: { type: 'string' } } as const;

export const CHANNEL_HELP = `  --channel <id>   ${markdown.id} (default), or one of
                   ${OTHER_IDS.join(', ')}
  --limit <chars>  the size of the longest message (default: the channel's)`;

/** The channel and the limit that a command's flags ask for. */
export function readChannel(flags: { channel?: string | undefined; limit?: string | undefined }): {
  channel: Channel;
  textChunkLimit: number | undefined;
} {
  const id = oneOf('channel', flags.channel, [markdown.id, ...OTHER_IDS]);
  const channel = OTHERS.find((other) => other.id === id) ?? markdown;
  const most = Math.min(channel.platformLimit, MAX_PART_LENGTH);
  return { channel, textChunkLimit: wholeNumber('limit', flags.limit, 1, most) };
}
