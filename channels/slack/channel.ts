import { defineChannel } from '../../lib/model/channel.js';
import { byteLength } from '../../lib/support/text.js';
import { rendererFor } from '../../lib/render/renderer.js';
import { dialect } from './dialect.js';

/** Slack, as `markdown_text`. Its docs count characters, but some of its limits are reported to count bytes, so we do. */
export const slack = defineChannel({
  id: 'slack',
  textChunkLimit: 4000,
  platformLimit: 12_000,
  coalesceMinChars: 1500,
  render: rendererFor(dialect),
  measure: ({ text }) => byteLength(text),
  unit: 'byte',
});
