import { describe, expect, it } from 'vitest';
import { chunkText, discord, sendReply, slack, telegram } from '../../../index.js';
import { alternativesTo } from '../../../lib/chunks/alternatives.js';
import { memoryTransport } from '../../../testing/index.js';
import { updates } from '../markdown/run.js';

const words = (word) => `${word} `.repeat(20).trim();

async function shownWhen(channel, reply, refuses) {
  const chat = memoryTransport(channel, {
    preview: 'none',
    fail: (call) => (call.content ? refuses(call) : undefined),
  });
  await sendReply(reply, chat);
  return chat.view().messages;
}

describe('a message that is refused as too long is cut again from its source', () => {
  const over = (limit) => (call) => (call.content.text.length > limit ? { kind: 'tooLong' } : undefined);

  it.each([
    ['bold', `**${words('word')}**`, /^\*\*word[ word]*\*\*$/],
    ['a link', `[${words('word')}](https://example.com)`, /^\[word[ word]*\]\(https:\/\/example\.com\)$/],
    ['code', `\`${words('@everyone')}\``, /^`@everyone[ @everyone]*`$/],
  ])('and each part of %s has both its marks', async (_, reply, whole) => {
    const texts = (await shownWhen(discord, reply, over(90))).map(({ text }) => text);
    expect(texts.length).toBeGreaterThan(1);
    for (const text of texts) expect(text).toMatch(whole);
    expect(texts.join(' ').match(/word|@everyone/g)).toHaveLength(20);
  });

  it('but a changed copy is cut as it stands, with its entities shared out', () => {
    const [message] = chunkText(`**${words('word')}**`, telegram);
    const parts = alternativesTo({ ...message, text: message.text.toUpperCase() }, telegram).smaller();
    expect(parts.map(({ text }) => text).join(' ')).toBe(words('WORD'));
    for (const { text, entities } of parts)
      expect(entities).toEqual([{ type: 'bold', offset: 0, length: text.length }]);
  });
});

it('a message whose markup is refused goes as plain text, with no escapes', async () => {
  const reply = '**Run** `a_b` on 2*3 < 7 ~ see [it](https://example.com/a_b)';
  const shown = await shownWhen(slack, reply, ({ count }) => (count === 1 ? { kind: 'badMarkup' } : undefined));
  expect(shown.map(({ text }) => text)).toEqual(['Run a_b on 2*3 < 7 ~ see it (https://example.com/a_b)']);
});

it('plain text pings nobody', () => {
  const [message] = chunkText('Ask @admin to /ban\n\n```\n@admin\n```', telegram);
  expect(alternativesTo(message, telegram).plain()).toEqual({
    type: 'message',
    text: 'Ask @\u2060admin to /\u2060ban\n\n@\u2060admin',
  });
});

it('plain text stays fit to copy where a word would ping nobody', () => {
  const plain = (channel) =>
    alternativesTo(chunkText('```\n@Override /usr/bin @everyone\n```', channel)[0], channel).plain().text;
  expect(plain(telegram)).toBe('@\u2060Override /usr/bin @\u2060everyone');
  expect(plain(discord)).toBe('@Override /usr/bin @\u2060everyone');
  expect(plain(slack)).toBe('@Override /usr/bin @everyone');
});

it.each([
  ['It **grows and gro', 'It **grows and'],
  ['It **gro', 'It'],
  ['```js\nlet a\nlet b', '```js\nlet a\nlet'],
  ['a\n\n| b |\n|---|\n| c |\n| d |', 'a\n\n| b |\n| --- |\n| c |'],
  ['雨です。明日', '雨です。'],
])('a draft of %j knows what is settled', (text, settled) => {
  const draft = updates([text], slack, {}).find(({ type }) => type === 'draft');
  expect(alternativesTo(draft, slack).settled()).toBe(settled);
});
