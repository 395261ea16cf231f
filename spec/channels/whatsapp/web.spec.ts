import { concat, from, ignoreElements, of, timer } from 'rxjs';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { whatsappWebTransport } from '../../../channels/whatsapp/transport.js';
import { createBudget, parseConfig, planReply, sendReply } from '../../../index.js';
import { streamTokens } from '../../../testing/index.js';
import { boom, EDIT_WINDOW_MS, fakeWhatsAppWeb, questionIn, socketFor } from '../../fakes/whatsappWeb.js';
import { onFakeTimers } from '../../soak/round.js';
import { fileOf, inputsOf, voice } from '../../support/media.js';

const GROUP = '120363@g.us';
const READER = '15550001111@s.whatsapp.net';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp(options = {}) {
  const { fake, read, fetched } = fakeWhatsAppWeb();
  const wire = fake.inProcess(80);
  const link = { socket: socketFor(wire), reconnect: () => (link.socket = socketFor(wire)) };
  const chat = whatsappWebTransport(() => link.socket, { jid: GROUP, ...options });
  const budget = createBudget();
  const reply = (source, more = {}) => onFakeTimers(sendReply(source, chat, { budget, ...more }));
  return { fake, fetched, link, chat, reply, read: () => read(GROUP) };
}

it('types, quotes, and grows one message by a few edits', async () => {
  const { fake, reply, read } = setUp({ quoted: questionIn(GROUP) });
  const words = Array.from({ length: 600 }, (_, index) => `w${index}`).join(' ');
  await reply(streamTokens(`**So** ${words}`, { tokensPerSecond: 5 }));
  expect(read()).toMatchObject([{ content: { text: `*So* ${words}` }, quotes: 'QUESTION' }]);
  expect(fake.callsTo(({ body }) => body.content?.edit)).toHaveLength(15);
  expect(fake.calls[0].body).toEqual({ jid: GROUP, presence: 'composing' });
});

it('notifies only the user that the bot has named, once', async () => {
  const { reply, read } = setUp({ mention: READER });
  await reply(`${'one '.repeat(30)}\n\n@15550001111\n@all ${'two '.repeat(30)}`, { chunk: { textChunkLimit: 200 } });
  expect(read().map(({ pings }) => pings)).toEqual([[READER], []]);
  expect(read()[0].content.text).toMatch(/^@15550001111\none/);
});

it.each([
  [undefined, []],
  [true, ['https://example.com/a']],
])('with linkPreview %s, has the bot fetch %j', async (linkPreview, addresses) => {
  const { reply, fetched } = setUp({ linkPreview });
  await reply(streamTokens('See https://example.com/a and then some more words.', { tokensPerSecond: 2 }));
  expect([...new Set(fetched)].filter((address) => address.endsWith('/a'))).toEqual(addresses);
  expect(fetched.length > 0).toBe(linkPreview === true);
});

it('sends anew what it could no longer edit, since WhatsApp would drop the edit unseen', async () => {
  const { reply, read } = setUp();
  const pause = timer(EDIT_WINDOW_MS).pipe(ignoreElements());
  const source = concat(of('The first words of a slow answer are here. '), pause, of('The end.'));
  const { receipts } = await reply(source, { stallMs: Infinity });
  expect(read()).toMatchObject([{ content: { text: expect.stringMatching(/first.*The end\.$/) } }]);

  await reply('Soon after.', { replace: [receipts[0].id] });
  expect(read()).toMatchObject([{ id: receipts[0].id, content: { text: 'Soon after.' } }]);
  await vi.advanceTimersByTimeAsync(EDIT_WINDOW_MS);
  await reply('Long after.', { replace: [receipts[0].id] });
  expect(read()).toMatchObject([{ content: { text: 'Long after.' } }]);
});

it('goes on with the new socket after a reconnection', async () => {
  const { reply, read, link } = setUp();
  link.socket.end();
  setTimeout(link.reconnect, 5000);
  expect([(await reply('Hi')).receipts, read()]).toMatchObject([[{ maybeRepeated: false }], [{}]]);
});

it('repeats a send that had no answer under the same id, and flags it', async () => {
  const { fake, reply } = setUp();
  fake.inject(/message$/, { kind: 'dropAfter' });
  const [receipt] = (await reply('Hi', { mode: 'final' })).receipts;
  expect(fake.callsTo(/message$/).map(({ body }) => body.options.messageId)).toEqual([receipt.id, receipt.id]);
  expect(receipt).toMatchObject({ id: expect.stringMatching(/^3EB0[\dA-F]{18}$/), maybeRepeated: true });
});

it('sends a voice message with its length, and any document under its own type', async () => {
  const { fake, reply } = setUp();
  await reply(from(inputsOf(voice(), fileOf('a.zip', 'application/zip'))));
  expect(fake.callsTo(/message$/).map(({ body }) => body.content)).toMatchObject([
    { ptt: true, seconds: 3 },
    { fileName: 'a.zip', mimetype: 'application/zip' },
  ]);
});

it.each([
  [boom('rate-overlimit', 500, 429), 'wait'],
  [boom('Connection Closed', 428), 'retry'],
  [boom('Media upload failed on all hosts'), 'retry'],
  [boom('Timed Out', 408), 'unsure'],
  [new Error('write EPIPE'), 'unsure'],
  [boom('forbidden', 500, 403), 'fatal'],
  [boom('Intentional Logout', 401), 'fatal'],
])('takes %s for %s', (error, kind) => {
  expect(setUp().chat.classify(error, 'send').kind).toBe(kind);
});

it('is configured as whatsapp, where it can have a preview', () => {
  const modeWith = (settings) => planReply(parseConfig({ channels: { whatsapp: settings } }), setUp().chat).mode;
  expect([modeWith({}), modeWith({ streaming: { mode: 'partial' } })]).toEqual(['final', 'draft']);
});

it.each([
  [{ jid: 'status@broadcast' }, "jid must be a user's or a group's JID"],
  [{ quoted: { id: '1' } }, 'quoted must be a whole message'],
  [{ mention: GROUP }, "mention must be a user's JID"],
  [{ extra: { messageId: 'a' } }, 'extra.messageId must be left out'],
])('refuses %j', (options, message) => {
  expect(() => setUp(options)).toThrow(message);
});
