import { byteLength, defineChannel, marksWriter, renderWith } from '../../lib/render/index.js';
import { dialect } from './dialect.js';

/** Slack, as `markdown_text`. Its docs count characters, but some of its limits are reported to count bytes, so we do. */
export const slack = defineChannel({
  id: 'slack',
  textChunkLimit: 4000,
  platformLimit: 12_000,
  coalesceMinChars: 1500,
  render: renderWith(marksWriter(dialect)),
  measure: ({ text }) => byteLength(text),
  unit: 'byte',
});
