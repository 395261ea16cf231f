import { defineChannel } from '../../lib/model/channel.js';
import { rendererFor } from '../../lib/render/renderer.js';
import { dialect } from './dialect.js';

/** WhatsApp, as a text message's `body`. Its messages cannot be edited, so there is no live preview. */
export const whatsapp = defineChannel({
  id: 'whatsapp',
  textChunkLimit: 4000,
  platformLimit: 4096,
  livePreview: false,
  render: rendererFor(dialect),
});
