import { defineChannel, plainWriter, renderWith } from '../../lib/render/index.js';

/** Text with no markup at all. Nothing can ask for a monospaced font, so tables are bullets. */
export const plainText = defineChannel({
  id: 'plainText',
  textChunkLimit: 4000,
  tables: 'bullets',
  render: renderWith(plainWriter),
});
