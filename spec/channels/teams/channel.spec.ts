import { expect, it } from 'vitest';
import { chunkText, parseConfig, planReply, teams } from '../../../index.js';
import { read, violations } from '../../platforms/teams.js';

it.each([
  ['a line end', 'one\ntwo', 'one  \ntwo'],
  ['a heading', '# Title\ntext', '**Title**  \ntext'],
  ['lists', '1. one\n   - a\n2. two', '1\\. one  \n\u00a0\u00a0\u00a0◦ a  \n2\\. two'],
  ['code', '```py\nif a:\n    1. < b\n```', '```py\nif a:\n    1. < b\n```'],
  ['what follows a quote', '> a\n> b\n- c', '> a  \n> b\n\n• c'],
  ['a mention', 'Hi <at>Everyone', 'Hi &lt;at>Everyone'],
  ['a quote tag', '<quoted messageId="1"/> hi', '&lt;quoted messageId="1"/> hi'],
])('writes %s', (_what, markdown, text) => {
  expect(chunkText(markdown, teams)).toMatchObject([{ text }]);
  expect(violations({ text })).toEqual([]);
});

it('keeps an escape out of an address', () => {
  expect(chunkText('www.example.com/a<b', teams).map(read)).toEqual(['www.example.com/a<b']);
});

it.each(['a\nb', '# a', '- a', '| a |\n|---|', '<at>a</at>', '![a](https://example.com/a.png)'])(
  'is judged by a reader that refuses %j',
  (text) => expect(violations({ text })).not.toEqual([]),
);

it('is configured as msteams', () => {
  const plan = planReply(parseConfig({ channels: { msteams: { textChunkLimit: 900 } } }), teams);
  expect(plan.chunk.textChunkLimit).toBe(900);
});
