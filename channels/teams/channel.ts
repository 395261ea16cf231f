import { basicMarkdownWriter, defineChannel, renderWith } from '../../lib/render/index.js';

/** Teams advises 80 KB of UTF-16 for a whole activity, of which this leaves a tenth for all but the text. */
export const LONGEST_TEXT = 36_000;

/** Microsoft Teams, as a message whose `textFormat` is `markdown`. That has no headings or tables, and no lists on phones. */
export const teams = defineChannel({
  id: 'teams',
  textChunkLimit: 4000,
  platformLimit: LONGEST_TEXT,
  coalesceMinChars: 1500,
  config: { name: 'msteams', previews: true },
  render: renderWith(basicMarkdownWriter()),
});
