import { expect, it } from 'vitest';
import { chunkText, googleChat, parseConfig, planReply } from '../../../index.js';
import { checkChannel } from '../../../testing/index.js';
import { PING, violations } from '../../platforms/googleChat.js';

it.each([
  ['a line end', 'one\ntwo', 'one  \ntwo'],
  ['a mention', 'Hi <users/all>', 'Hi &lt;\u200busers/all>'],
  ['a mention in code', '`<Chat-User data-user="users/all">`', '`<\u200bChat-User data-user="users/all">`'],
  ['other code', '`a<b>`', '`a<b>`'],
  ['an image', '![a](https://example.com/a.png)', '[a](https://example.com/a.png)'],
])('writes %s', (_what, markdown, text) => {
  expect(chunkText(markdown, googleChat)).toMatchObject([{ text }]);
  expect(violations({ text })).toEqual([]);
});

it.each(['a\nb', '`<users/all>`', '&lt;users/1>', '<chat-user data-user="users/all">', '雨'.repeat(11_000)])(
  'is judged by a reader that refuses case %#',
  (text) => expect(violations({ text })).not.toEqual([]),
);

it('keeps to its bytes at the largest limit', () => {
  const messages = chunkText('雨が降る。'.repeat(4000), googleChat, { textChunkLimit: googleChat.platformLimit });
  expect([messages.length, messages.flatMap(violations)]).toEqual([3, []]);
});

it('conforms', () => {
  expect(checkChannel(googleChat, { pings: PING, replies: ['```\n<users/all>\n```'] })).toEqual([]);
});

it('is configured as googlechat', () => {
  const plan = planReply(parseConfig({ channels: { googlechat: { textChunkLimit: 900 } } }), googleChat);
  expect([plan.mode, plan.chunk.textChunkLimit]).toEqual(['final', 900]);
});
