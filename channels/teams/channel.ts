import { defineChannel, marksWriter, renderWith } from '../../lib/render/index.js';
import { dialect } from './dialect.js';
import { keepLines } from './lines.js';

/** Teams advises 80 KB of UTF-16 for a whole activity, of which this leaves a tenth for all but the text. */
export const LONGEST_TEXT = 36_000;

const write = marksWriter(dialect);

/** Microsoft Teams, as a message whose `textFormat` is `markdown`. */
export const teams = defineChannel({
  id: 'teams',
  textChunkLimit: 4000,
  platformLimit: LONGEST_TEXT,
  coalesceMinChars: 1500,
  config: { name: 'msteams', previews: true },
  render: renderWith((document, context) => ({ text: keepLines(write(document, context).text) })),
});
