import { defineChannel } from '../../lib/model/channel.js';
import { rendererFor } from '../../lib/render/renderer.js';

/** Text with no markup at all. Nothing can ask for a monospaced font, so tables are bullets. */
export const plainText = defineChannel({
  id: 'plainText',
  textChunkLimit: 4000,
  tables: 'bullets',
  render: rendererFor({ quote: 'nested', bullets: ['•', '◦'] }),
});
