// Files, buttons and the mention, through each client over loopback HTTP.
import { Api } from 'grammy';
import { firstValueFrom, of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { telegramTransport } from '../../../channels/telegram/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { DIRECT_MESSAGES, QUESTION, refusal, TOKEN, TOPIC } from '../../fakes/telegram.js';
import { CLIENTS, server, serveTelegram } from './bot.js';

const [USER, GROUP] = [11, -12];
const MEGABYTE = 2 ** 20;
const BUTTONS = [
  { label: '👍', data: 'up' },
  { label: 'Docs', url: 'https://example.com/' },
];

function png(width, height) {
  const data = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR........', 'latin1');
  data.writeUInt32BE(width, 16);
  data.writeUInt32BE(height, 20);
  return { name: 'chart.png', mediaType: 'image/png', data };
}
/** A view into a larger buffer, of which nothing else may be sent. */
const csv = { name: 'año 1.csv', mediaType: 'text/csv', data: new TextEncoder().encode('>>a,b<<').subarray(2, 5) };

serveTelegram();

describe.each(CLIENTS)('%s', (_name, client) => {
  const connect = (options = {}) => telegramTransport(client(), { chatId: USER, ...options });
  const upload = (chat, file, options = {}) => firstValueFrom(chat.upload(file, options));
  const failureOf = (chat, file) => upload(chat, file).catch((error) => chat.classify(error, 'upload'));

  it('sends a photo and a document to a topic, with a quote', async () => {
    const chat = connect({ chatId: GROUP, threadId: TOPIC, replyTo: QUESTION });
    const sent = [await upload(chat, png(4, 3), { reply: true }), await upload(chat, csv)];
    expect(server.telegram.messages(GROUP)).toMatchObject([
      { ...sent[0], isPhoto: true, topic: TOPIC, quotes: QUESTION },
      { ...sent[1], isPhoto: false, topic: TOPIC, quotes: undefined, file: { name: 'año 1.csv' } },
    ]);
    expect(new TextDecoder().decode(server.telegram.messages(GROUP)[1].file.bytes)).toBe('a,b');
  });

  it("sends files to a business chat and to a channel's direct messages", async () => {
    await upload(connect({ extra: { business_connection_id: 'shop' } }), csv);
    await upload(connect({ chatId: DIRECT_MESSAGES, directMessagesTopicId: 3 }), csv);
    expect(server.telegram.messages(USER)).toMatchObject([{ business: 'shop' }]);
    expect(server.telegram.messages(DIRECT_MESSAGES)).toHaveLength(1);
  });

  it.each([
    ['a GIF', { mediaType: 'image/gif' }, {}],
    ['a large image', { data: new Uint8Array(10 * MEGABYTE + 1) }, {}],
    ['a refused photo', {}, { asDocument: true }],
  ])('sends %s as a document', async (_what, change, options) => {
    await upload(connect(), { ...png(4, 3), ...change }, options);
    expect(server.telegram.fake.calls.map(({ path }) => path.split('/').at(-1))).toEqual(['sendDocument']);
  });

  it('keeps a name from breaking its header', async () => {
    await upload(connect(), { ...csv, name: 'a";b\r\n.csv' });
    expect(server.telegram.texts(USER)).toEqual(['a__b__.csv']);
  });

  it.each([0, 50 * MEGABYTE + 1])('refuses %i bytes without a request', async (size) => {
    expect(await failureOf(connect(), { ...csv, data: new Uint8Array(size) })).toMatchObject({ kind: 'badFile' });
    expect(server.telegram.fake.calls).toEqual([]);
  });

  it('tells a refused file from a closed chat', async () => {
    expect(await failureOf(connect(), png(2100, 100))).toMatchObject({ kind: 'badFile' });
    server.telegram.fake.inject(/sendDocument/, { kind: 'answer', response: refusal(413, 'Request Entity Too Large') });
    expect(await failureOf(connect(), csv)).toMatchObject({ kind: 'badFile' });
    server.telegram.block(USER);
    expect(await failureOf(connect(), csv)).toMatchObject({ kind: 'fatal' });
  });

  it("sends buttons, and adds them later, below the bot's own", async () => {
    const reply_markup = { inline_keyboard: [[{ text: 'Own', callback_data: 'own' }]] };
    const chat = connect({ extra: { reply_markup, business_connection_id: 'shop' } });
    await firstValueFrom(chat.send({ text: 'a' }, { buttons: BUTTONS }));
    const { id } = await firstValueFrom(chat.send({ text: 'b' }, {}));
    await firstValueFrom(chat.buttons.add(id, { text: 'b' }, BUTTONS));
    const buttons = [{ label: 'Own', data: 'own' }, ...BUTTONS];
    expect(server.telegram.messages(USER)).toMatchObject([{ buttons }, { buttons, content: { text: 'b' } }]);
  });

  it('lays out as many buttons as it lets through', async () => {
    const buttons = Array.from({ length: 100 }, (_, n) => ({ label: `${n}`, data: 'é'.repeat(32) }));
    connect().buttons.check(buttons);
    await firstValueFrom(connect().send({ text: 'a' }, { buttons }));
    expect(server.telegram.messages(USER)).toMatchObject([{ buttons }]);
  });

  it.each([false, true])(
    'delivers text, a photo, text and buttons in order (rich: %s)',
    async (rich) => {
      const text = (delta) => ({ type: 'text_delta', text: delta });
      const source = of(text('One'), { type: 'file', file: png(4, 3) }, text('Two'));
      await sendReply(source, connect({ rich }), { mode: 'final', buttons: BUTTONS, budget: createBudget() });
      expect(server.telegram.messages(USER)).toMatchObject([
        { content: { text: 'One' }, buttons: undefined },
        { isPhoto: true },
        { content: { text: 'Two' }, buttons: BUTTONS },
      ]);
    },
    10_000,
  );

  it.each([false, true])('mentions the named user, and moves the entities along (rich: %s)', async (rich) => {
    const chat = connect({ mention: 99, rich });
    const content = chat.mention.add(chat.channel.render('**Hi** @other', { tables: 'code' }));
    await firstValueFrom(chat.send(content, {}));
    expect(server.telegram.mishaps).toEqual([expect.stringMatching(/^mention: .*99/)]);
    expect(content.entities.map(({ offset, length }) => content.text.slice(offset, offset + length))).toEqual([
      '🔔',
      'Hi',
      '@other',
    ]);
  });
});

describe('before a reply starts', () => {
  const connect = (options = {}) => telegramTransport(new Api(TOKEN), { chatId: USER, ...options });

  it.each([
    [[{ label: 'a', data: 'é'.repeat(33) }], /buttons\[0\].data.*64 bytes/],
    [[{ label: 'a', data: '' }], /1 to 64/],
    [[{ label: ' ', data: 'a' }], /label/],
    [[{ label: 'a', url: 'http://localhost/' }], /url/],
    [Array.from({ length: 101 }, () => BUTTONS[0]), /at most 100/],
  ])('refuses bad buttons (%#)', (buttons, message) => {
    expect(() => connect().buttons.check(buttons)).toThrow(message);
  });

  it('refuses a mention that is no id', () => expect(() => connect({ mention: '@ann' })).toThrow(/mention/));

  it('adds no buttons to a message that cannot be edited', () => {
    expect(connect({ extra: { reply_markup: { force_reply: true } } }).buttons).not.toHaveProperty('add');
  });
});
