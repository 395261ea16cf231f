// Real grammY over loopback HTTP. What takes seconds is in overTime.spec.ts.
import { inspect } from 'node:util';
import { Api, Bot } from 'grammy';
import { filter, firstValueFrom, of, Subject, takeUntil } from 'rxjs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { telegramTransport } from '../../../channels/telegram/transport.js';
import { createBudget, DeliveryError, sendReply } from '../../../index.js';
import { clientOptions, DIRECT_MESSAGES, fakeTelegram, QUESTION, refusal, TOKEN, TOPIC } from '../../fakes/telegram.js';

const USER = 11;
const GROUP = -22;
const THREE_MESSAGES = { mode: 'final', chunk: { chunkMode: 'newline' } };

let telegram, wire, api;
beforeEach(async () => {
  telegram = fakeTelegram();
  wire = await telegram.fake.listen();
  api = new Api(TOKEN, clientOptions(wire));
});
afterEach(() => wire.close());

const reply = (source, chat, options = {}) =>
  sendReply(source, telegramTransport(api, chat), { budget: createBudget(), ...options });
const until = (check) => vi.waitFor(() => expect(check()).toBeTruthy(), { timeout: 20_000, interval: 5 });
const answer = (...args) => ({ kind: 'answer', response: refusal(...args) });

/** Shows `start` in a preview, lets `meanwhile` look at it, and then ends with `rest`. */
async function previewed(chat, start, rest, meanwhile = () => {}) {
  const tokens = new Subject();
  const done = reply(tokens, chat);
  tokens.next(start);
  await until(() => telegram.draft(chat.chatId, chat.threadId) ?? telegram.messages(chat.chatId)[0]);
  meanwhile();
  tokens.next(rest);
  tokens.complete();
  return done;
}

describe('previews', () => {
  it('shows a native draft in a private chat, and ends with one message', async () => {
    const { receipts } = await previewed({ chatId: USER, threadId: TOPIC, draftId: 9 }, '**Hello** you', ' all', () => {
      const content = { text: 'Hello you', entities: [{ type: 'bold', offset: 0, length: 5 }] };
      expect(telegram.draft(USER, TOPIC)).toMatchObject({ id: 9, canStop: false, content });
      expect(telegram.texts(USER)).toEqual([]);
    });
    expect(telegram.messages(USER)).toMatchObject([{ id: receipts[0].id, topic: TOPIC }]);
    expect(telegram.texts(USER)).toEqual(['Hello you all']);
    expect(telegram.draft(USER, TOPIC)).toBeUndefined();
  });

  it('edits one message in a group, with no mention or link preview', async () => {
    await previewed({ chatId: GROUP }, 'Ask @someone now', ' or @another, /start https://example.com');
    expect(telegram.texts(GROUP)).toEqual(['Ask @someone now or @another, /start https://example.com']);
    expect(telegram.messages(GROUP)).toMatchObject([{ id: '101', linkPreview: false }]);
    expect(telegram.fake.callsTo(/sendMessageDraft/)).toEqual([]);
    expect(telegram.mishaps).toEqual([]);
  });

  it('takes an edit that changes nothing as done', async () => {
    telegram.fake.inject(/editMessageText/, answer(400, 'Bad Request: message is not modified: the same'));
    const { receipts } = await previewed({ chatId: GROUP }, 'One', ' two');
    expect(receipts).toMatchObject([{ id: '101', maybeRepeated: false }]);
    expect(telegram.messages(GROUP)).toHaveLength(1);
  });

  it('sends the message anew when its preview was deleted', async () => {
    telegram.fake.inject(/editMessageText/, { kind: 'deletePreview' });
    await previewed({ chatId: GROUP }, 'One', ' two');
    expect(telegram.texts(GROUP)).toEqual(['One two']);
  });

  it('keeps an inline keyboard and a wanted link preview through edits', async () => {
    const reply_markup = { inline_keyboard: [[{ text: 'More', callback_data: 'more' }]] };
    await previewed({ chatId: GROUP, linkPreview: true, extra: { reply_markup } }, 'One', ' two');
    expect(telegram.messages(GROUP)).toMatchObject([{ id: '101', keyboard: reply_markup, linkPreview: true }]);
  });

  it.each([{ link_preview_options: undefined }, { link_preview_options: { is_disabled: undefined } }])(
    'previews no link for an extra of %o',
    async (extra) => {
      await reply(of('https://example.com'), { chatId: USER, extra });
      expect(telegram.messages(USER)).toMatchObject([{ linkPreview: false }]);
    },
  );

  it("edits and removes a business chat's message through its connection", async () => {
    const chat = { chatId: USER, extra: { business_connection_id: 'shop' } };
    await previewed(chat, 'One', ' two');
    expect(telegram.messages(USER)).toMatchObject([{ id: '101', business: 'shop', content: { text: 'One two' } }]);
    expect(telegram.fake.callsTo(/sendMessageDraft/)).toEqual([]);
    await firstValueFrom(telegramTransport(api, chat).editing.remove('101'));
    expect(telegram.messages(USER)).toEqual([]);
  });

  it("edits in a channel's direct messages, without typing", async () => {
    await previewed({ chatId: DIRECT_MESSAGES, directMessagesTopicId: 9 }, 'One', ' two');
    expect(telegram.texts(DIRECT_MESSAGES)).toEqual(['One two']);
    expect(telegram.fake.callsTo(/sendChatAction/)).toEqual([]);
  });

  it.each([
    [GROUP, { reply_markup: { force_reply: true } }],
    [GROUP, { ephemeral_message_parameters: { receiver_user_id: USER } }],
  ])('offers none in chat %i for a message with %j', (chatId, extra) => {
    expect(telegramTransport(api, { chatId, extra })).toMatchObject({ editing: undefined, draft: undefined });
  });
});

describe('the stop button', () => {
  async function pressStop(start) {
    const bot = new Bot(TOKEN, { client: clientOptions(wire), botInfo: { id: 4242, username: 'a_bot' } });
    const stops = new Subject();
    bot.use((ctx) => stops.next(ctx.update.stopped_message_generation));
    const chat = telegramTransport(bot.api, { chatId: USER, canStop: true });
    const stop = stops.pipe(filter((it) => it.chat.id === USER && Number(it.draft_id) === chat.draftId));
    const tokens = new Subject();
    const done = start(tokens, chat, stop);
    tokens.next('So far');
    await until(() => telegram.draft(USER));
    await bot.handleUpdate(telegram.pressStop(USER));
    const result = await done;
    expect(tokens.observed).toBe(false);
    return result;
  }

  it('keeps the text so far through takeUntil', async () => {
    await pressStop((tokens, chat, stop) => sendReply(tokens.pipe(takeUntil(stop)), chat, { budget: createBudget() }));
    expect(telegram.texts(USER)).toEqual(['So far']);
  });

  it('keeps the text so far through a signal', async () => {
    const result = await pressStop((tokens, chat, stop) => {
      const controller = new AbortController();
      stop.subscribe(() => controller.abort());
      return sendReply(tokens, chat, { signal: controller.signal, budget: createBudget() });
    });
    expect(result).toMatchObject({ stopped: true, markdown: 'So far' });
    expect(telegram.texts(USER)).toEqual(['So far']);
  });
});

describe('threading', () => {
  const placed = () => telegram.messages(GROUP).map(({ topic, quotes }) => [topic, quotes]);

  it('puts every message in the topic, and quotes with the first', async () => {
    await reply(of('a\n\nb\n\nc'), { chatId: GROUP, threadId: TOPIC, replyTo: QUESTION }, THREE_MESSAGES);
    expect(placed()).toEqual([
      [TOPIC, QUESTION],
      [TOPIC, undefined],
      [TOPIC, undefined],
    ]);
  });

  it('answers a question that was deleted', async () => {
    telegram.deleteQuestion(GROUP);
    await reply(of('a\n\nb\n\nc'), { chatId: GROUP, threadId: TOPIC, replyTo: QUESTION }, THREE_MESSAGES);
    expect(telegram.texts(GROUP)).toEqual(['a', 'b', 'c']);
  });

  it('names the General topic when typing, and not when sending', async () => {
    const chat = { chatId: GROUP, threadId: 1 };
    await firstValueFrom(telegramTransport(api, chat).typing.show());
    await reply(of('Hi'), chat);
    expect(telegram.fake.calls[0].body).toMatchObject({ action: 'typing', message_thread_id: 1 });
    expect(placed()).toEqual([[undefined, undefined]]);
  });
});

describe('refusals', () => {
  it('still pings nobody when the markup is refused', async () => {
    telegram.fake.inject(/sendMessage$/, answer(400, 'Bad Request: entity URL is invalid: Wrong HTTP URL'));
    await reply(of('**Ask** @someone, /start'), { chatId: USER }, { mode: 'final' });
    expect(telegram.texts(USER).join().replaceAll('\u2060', '')).toBe('Ask @someone, /start');
    expect(telegram.mishaps).toEqual([]);
  });

  it('splits a message that is refused as too long', async () => {
    telegram.fake.inject(/sendMessage$/, answer(400, 'Bad Request: ENTITIES_TOO_LONG'));
    const text = 'word '.repeat(200).trim();
    await reply(of(text), { chatId: USER }, { mode: 'final' });
    expect(telegram.texts(USER)).toHaveLength(2);
    expect(telegram.texts(USER).join(' ')).toBe(text);
  });

  it.each([
    ['a blocked bot', () => telegram.block(USER), /blocked by the user.*unblock/],
    ['a deleted chat', () => telegram.deleteChat(USER), /chat not found.*chatId/],
    ['a bad token', () => (api = new Api('4242:wrong-secret', clientOptions(wire))), /401.*BotFather/],
    ['an echoed token', () => telegram.fake.injectAlways(() => answer(400, `No /bot${TOKEN}`)), /bot<token>/],
  ])('explains %s, holds the text and shows no token', async (_name, arrange, reason) => {
    arrange();
    const notes = [];
    const error = await reply(of('Hi'), { chatId: USER }, { onNote: (note) => notes.push(note) }).catch((e) => e);
    expect(error).toBeInstanceOf(DeliveryError);
    expect(error).toMatchObject({
      message: expect.stringMatching(reason),
      receipts: [],
      undelivered: [{ text: 'Hi' }],
    });
    expect(inspect([error, notes], { depth: null })).not.toContain('-secret');
  });

  it('tells a request that never left from one whose answer was lost', async () => {
    const chat = telegramTransport(api, { chatId: USER });
    const failure = () => firstValueFrom(chat.send({ text: 'Hi' }, {})).catch((error) => chat.classify(error, 'send'));
    telegram.fake.inject(/sendMessage/, { kind: 'dropAfter' });
    const lost = await failure();
    await wire.close();
    const refused = await failure();
    wire = await telegram.fake.listen();
    expect([lost.kind, refused.kind]).toEqual(['unsure', 'retry']);
    expect(inspect([lost, refused])).not.toContain('-secret');
  });
});

describe('options', () => {
  it.each([
    [USER, 'private'],
    ['11', 'private'],
    ['-10022', 'group'],
    ['@a_channel', 'group'],
  ])('takes %j for a %s chat', (chatId, chat) => {
    expect(telegramTransport(api, { chatId }).chat).toBe(chat);
  });

  it("shares keys among one bot's Api objects, by its id", () => {
    const rates = (token) => telegramTransport(new Api(token, clientOptions(wire)), { chatId: USER }).rates('send');
    expect(rates('4242:renewed')).toEqual(rates(TOKEN));
    expect(rates('1:other')).not.toEqual(rates(TOKEN));
  });

  it.each([
    [{ chatId: undefined }, 'chatId'],
    [{ chatId: 'general' }, 'chatId'],
    [{ threadId: 0 }, 'threadId'],
    [{ replyTo: '7' }, 'replyTo'],
    [{ draftId: 0 }, 'draftId'],
    [{ canStop: 'yes' }, 'canStop'],
    [{ linkPreview: 1 }, 'linkPreview'],
    [{ extra: { parse_mode: 'HTML' } }, 'extra.parse_mode'],
  ])('refuses %j', (options, name) => {
    expect(() => telegramTransport(api, { chatId: USER, ...options })).toThrow(`${name} must be`);
  });

  it('refuses a token in place of the Api, without showing it', () => {
    expect(() => telegramTransport(TOKEN, { chatId: USER })).toThrow(/^api must be(?!.*secret)/);
  });
});
