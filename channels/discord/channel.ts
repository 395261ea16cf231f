import { defineChannel, marksWriter, renderWith } from '../../lib/render/index.js';
import { dialect } from './dialect.js';

/** Discord, as a message's `content`. The line limit is not the platform's: it keeps one message from filling a screen. */
export const discord = defineChannel({
  id: 'discord',
  textChunkLimit: 2000,
  platformLimit: 2000,
  maxLinesPerMessage: 60,
  coalesceMinChars: 1500,
  config: { otherDefaults: { replyToMode: 'off' } },
  render: renderWith(marksWriter(dialect)),
});
