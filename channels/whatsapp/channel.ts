import { defineChannel, marksWriter, renderWith } from '../../lib/render/index.js';
import { dialect } from './dialect.js';

/** WhatsApp, as a text message's `body`. The Cloud API cannot edit a message, so there is no live preview. */
export const whatsapp = defineChannel({
  id: 'whatsapp',
  textChunkLimit: 4000,
  platformLimit: 4096,
  livePreview: false,
  config: { otherDefaults: { replyToMode: 'off', markdown: { tables: 'bullets' } } },
  render: renderWith(marksWriter(dialect)),
});
