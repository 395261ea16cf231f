import { expect, it } from 'vitest';
import { chunkText, discord, feishu, matrix, slack, teams, telegram, whatsapp } from '../../index.js';

const HOURS = 'https://example.com/hours';

it.for([
  [HOURS, '。请提前预约。'],
  [HOURS, 'をご覧ください。'],
  [HOURS, '请提前预约'],
  [HOURS, 'ページ'],
  [HOURS, '에서 확인'],
  ['https://example.com/', 'をご覧ください'],
  ['https://example.com/A1', 'にあります'],
  ['https://ja.wikipedia.org/wiki/さくら', '。'],
  ['https://ja.wikipedia.org/wiki/Tシャツ', '。'],
  ['https://zh.wikipedia.org/wiki/Python语言', '，好'],
  ['https://ko.wikipedia.org/wiki/2024년', '。'],
])('ends the link %s before %s on each platform', ([url, after]) => {
  const on = (channel) => chunkText(`见${url}${after}`, channel)[0];
  expect(on(telegram)).toMatchObject({
    text: `见${url}${after}`,
    entities: [{ type: 'text_link', offset: 1, length: url.length, url }],
  });
  for (const channel of [discord, slack, teams]) expect(on(channel).text).toBe(`见<${url}>${after}`);
  expect(on(whatsapp).text).toBe(`见${url} ${after}`);
  expect(on(feishu).text).toContain(`(${url})${after}`);
  expect(on(matrix).html).toContain(`>${url}</a>${after}`);
});

it.for([`${HOURS}`, `(${HOURS}).`, `${HOURS}, 好`, `${HOURS} 。`, `${HOURS}\n好`])(
  'leaves Telegram to find the address in %j',
  (markdown) => {
    expect(chunkText(markdown, telegram)[0].entities).toBeUndefined();
  },
);

it('keeps a style around such a link', () => {
  expect(chunkText(`**${HOURS}**。好`, telegram)[0].entities.map(({ type }) => type)).toEqual(['bold', 'text_link']);
});

it.for([slack, feishu])("gives $id a list in place of its own table with tables: 'bullets'", (channel) => {
  const table = '| a | b |\n|-|-|\n| 1 | 2 |';
  expect(chunkText(table, channel)[0].text).toContain('| 1 | 2 |');
  expect(chunkText(table, channel, { tables: 'bullets' })[0].text).toContain('- **1**: 2');
});
