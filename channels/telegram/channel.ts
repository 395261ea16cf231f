import { byteLength, defineChannel, rangesWriter, renderWith } from '../../lib/render/index.js';
import { dialect } from './dialect.js';

export const writeClassic = rangesWriter(dialect);

/** Telegram, as `text` and `entities` for `sendMessage`. Never add a `parse_mode`: it overrides the entities. */
export const telegram = defineChannel({
  id: 'telegram',
  textChunkLimit: 4000,
  platformLimit: 4096,
  config: { otherDefaults: { streaming: { mode: 'progress' }, replyToMode: 'off' } },
  render: renderWith(writeClassic),
  caps: [
    // Entities past the hundredth are dropped in silence.
    { name: 'entities', max: 100, measure: ({ entities = [] }) => entities.length },
    // A message is refused at about 9,500 bytes of entity data.
    {
      name: 'bytes of entities',
      max: 9000,
      measure: ({ entities = [] }) => entities.reduce((sum, { url }) => sum + (url ? byteLength(url) + 16 : 12), 0),
    },
  ],
});
