import { expect, it } from 'vitest';
import { chunkText, feishu } from '../../../index.js';
import { checkReply } from '../../platforms/check/checkReply.js';
import * as platform from '../../platforms/feishu.js';

const TABLE = '| a | b |\n| --- | :-: |\n| 1 | 2 |\n\n';
const texts = (markdown, options = {}) => chunkText(markdown, feishu, options).map(({ text }) => text);

it.each([
  ['\\<at id=all>\\</at>', 'ping'],
  ['`<at user_id="all">`', 'ping'],
  ['```\n<at ids=ou_1,ou_2></at>\n```', 'ping'],
  ['<text_tag color="red">', 'tag'],
  ['Well :DONE: then', 'emoji'],
  ['![a cat](https://example.com/cat.png)', 'image'],
  [TABLE.repeat(4), 'too many tables'],
])('defuses %j, which as it stands is a case of %s', (markdown, kind) => {
  expect(platform.violations({ text: markdown }).join()).toContain(kind);
  expect(checkReply(markdown, { channel: feishu, platform })).toEqual([]);
});

it.each(['Look!https://example.com/_a_/b', 'www.example.com/a\\<b', '**“好”**的'])('shows %j as meant', (markdown) => {
  expect(checkReply(markdown, { channel: feishu, platform })).toEqual([]);
});

it('starts a message at every fourth table, and counts none in code', () => {
  expect(texts(TABLE.repeat(7)).map((text) => text.match(/\| a /g).length)).toEqual([3, 3, 1]);
  expect(texts(`\`\`\`\n${TABLE.repeat(7)}\`\`\``)).toHaveLength(1);
});

it.each(['雨', '"'])('keeps a card of %s within its bytes at any limit', (character) => {
  const messages = texts(character.repeat(12_000), { textChunkLimit: 24_000 });
  expect(messages.join('')).toHaveLength(12_000);
  expect(messages.flatMap((text) => platform.violations({ text }))).toEqual([]);
});
