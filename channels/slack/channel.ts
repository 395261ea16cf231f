import { byteLength, defineChannel, marksWriter, renderWith, replaceCodeBlocks } from '../../lib/render/index.js';
import { dialect } from './dialect.js';

const MOST_BLOCKS = 50;
const OWN_BLOCK = /^(#{1,6} .*|\*\*\*$|\|.*(?:\n\|.*)*)/m;

/** Slack makes a block of each heading, rule and table, and one of each stretch between them. */
const countBlocks = (text: string): number =>
  replaceCodeBlocks(text, 'code')
    .split(OWN_BLOCK)
    .filter((part) => /\S/.test(part)).length;

export const hasRoomForABlock = (text: string): boolean => countBlocks(text) < MOST_BLOCKS;

/** Slack, as `markdown_text`. Its docs count characters, but some of its limits are reported to count bytes, so we do. */
export const slack = defineChannel({
  id: 'slack',
  textChunkLimit: 4000,
  platformLimit: 12_000,
  coalesceMinChars: 1500,
  config: { otherDefaults: { streaming: { mode: 'progress' }, replyToMode: 'off', textChunkLimit: 8000 } },
  render: renderWith(marksWriter(dialect)),
  measure: ({ text }) => byteLength(text),
  unit: 'byte',
  caps: [{ name: 'blocks', max: MOST_BLOCKS, measure: ({ text }) => countBlocks(text) }],
});
