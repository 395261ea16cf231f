import { byteLength, defineChannel, marksWriter, renderWith, replaceCodeBlocks } from '../../lib/render/index.js';
import { dialect } from './dialect.js';

/** The lowest number that is reported to work. */
const MOST_TABLES = 3;
/** A card may have 30 KB. The rest is for its frame and its buttons. */
const MOST_TEXT_BYTES = 24_000;
const DELIMITER_ROW = /^[ >]*\|(?: :?---:? \|)+$/gm;

/** A card is JSON in a string of the request's JSON, so what it holds is escaped twice. */
export const bytesInRequest = (part: unknown): number => byteLength(JSON.stringify(JSON.stringify(part)));

const countTables = (text: string): number => replaceCodeBlocks(text, '').match(DELIMITER_ROW)?.length ?? 0;

/** Feishu and Lark, as the Markdown of a card. */
export const feishu = defineChannel({
  id: 'feishu',
  textChunkLimit: 4000,
  platformLimit: MOST_TEXT_BYTES,
  config: { previews: true, otherDefaults: { replyToMode: 'all' } },
  render: renderWith(marksWriter(dialect)),
  caps: [
    { name: 'tables', max: MOST_TABLES, measure: ({ text }) => countTables(text) },
    { name: 'bytes', max: MOST_TEXT_BYTES, measure: ({ text }) => bytesInRequest(text) },
  ],
});
