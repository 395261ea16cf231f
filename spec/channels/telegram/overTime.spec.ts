// Real grammY on fake timers, with no socket.
import { Api } from 'grammy';
import { concat, delay, interval, map, of, take } from 'rxjs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { telegramTransport } from '../../../channels/telegram/transport.js';
import { createBudget, deliver, sendReply } from '../../../index.js';
import { wasThrottled } from '../../fakes/fake.js';
import { clientOptions, fakeTelegram, QUESTION, refusal, TOKEN } from '../../fakes/telegram.js';

const USER = 11;
const GROUP = -22;
const SUPERGROUP = -10033;

let telegram, budget;
beforeEach(() => {
  vi.useFakeTimers({ loopLimit: 100_000 });
  telegram = fakeTelegram();
  budget = createBudget();
});
afterEach(() => vi.useRealTimers());

const connect = (chat) => telegramTransport(new Api(TOKEN, clientOptions(telegram.fake.inProcess(100))), chat);
const reply = (source, chat, options = {}) => sendReply(source, connect(chat), { budget, ...options });
const finished = async (done) => (await Promise.all([done, vi.runAllTimersAsync()]))[0];
const paused = (start, ms, rest) => concat(of(start), of(rest).pipe(delay(ms)));
const words = (count) =>
  interval(250).pipe(
    take(count),
    map((n) => `w${n} `),
  );

it('keeps a draft alive through a long silence', async () => {
  const done = reply(paused('Let me think', 95_000, ' more'), { chatId: USER });
  for (let second = 1; second < 95; second++) {
    await vi.advanceTimersByTimeAsync(1000);
    expect(telegram.draft(USER)?.content.text).toBe('Let me think');
  }
  await finished(done);
  expect(telegram.texts(USER)).toEqual(['Let me think more']);
});

it('previews by edits on a server that knows no drafts', async () => {
  telegram.fake.inject(/Draft/, { kind: 'answer', response: refusal(404, 'Not Found: method not found') });
  const { markdown } = await finished(reply(words(40), { chatId: USER }));
  expect(telegram.texts(USER)).toEqual([markdown.trim()]);
  expect(telegram.fake.callsTo(/Draft/)).toHaveLength(1);
  expect(telegram.fake.callsTo(/editMessageText/).length).toBeGreaterThan(1);
});

it('replaces a preview that cannot be edited', async () => {
  const refused = { kind: 'answer', response: refusal(400, "Bad Request: message can't be edited") };
  telegram.fake.injectAlways(({ path }) => (path.endsWith('editMessageText') ? refused : undefined));
  await finished(reply(paused('One', 3000, ' two'), { chatId: GROUP }));
  expect(telegram.messages(GROUP)).toMatchObject([{ id: '102', content: { text: 'One two' } }]);
});

it('waits out a long 429 in one chat, while another goes on', async () => {
  telegram.fake.inject(/sendMessage$/, { kind: 'throttle', ms: 200_000 });
  const done = reply(of('Late'), { chatId: USER });
  await vi.advanceTimersByTimeAsync(1000);
  const other = reply(of('Prompt'), { chatId: GROUP });
  await vi.advanceTimersByTimeAsync(198_000);
  expect([telegram.texts(USER), telegram.texts(GROUP)]).toEqual([[], ['Prompt']]);
  const [{ receipts }] = await finished(Promise.all([done, other]));
  expect(receipts).toMatchObject([{ maybeRepeated: false }]);
  expect(telegram.texts(USER)).toEqual(['Late']);
});

it('does not hold a message back for a throttled draft', async () => {
  telegram.fake.inject(/Draft/, { kind: 'throttle', ms: 200_000 });
  const done = reply(paused('One', 3000, ' two'), { chatId: USER });
  await vi.advanceTimersByTimeAsync(4000);
  expect(telegram.texts(USER)).toEqual(['One two']);
  await finished(done);
});

it('flags a message whose first answer was lost', async () => {
  telegram.fake.inject(/sendMessage$/, { kind: 'dropAfter' });
  const { receipts } = await finished(reply(of('Hi'), { chatId: USER }, { mode: 'final' }));
  expect(receipts).toMatchObject([{ id: '102', maybeRepeated: true }]);
});

it('draws no 429 from many long replies, some in one chat', async () => {
  const chats = [USER, USER, GROUP, GROUP, ...Array.from({ length: 60 }, (_, n) => -100 - n)];
  await finished(Promise.all(chats.map((chatId) => reply(words(280), { chatId }))));
  expect(telegram.fake.calls.filter(wasThrottled)).toEqual([]);
  expect(chats.filter((chatId) => !telegram.texts(chatId).every((text) => text.endsWith('w279')))).toEqual([]);
});

it('follows a group to its supergroup, where the question has another id', async () => {
  telegram.upgrade(GROUP, SUPERGROUP);
  const { markdown, receipts } = await finished(reply(words(60), { chatId: GROUP, replyTo: QUESTION }));
  expect(telegram.messages(SUPERGROUP)).toMatchObject([{ content: { text: markdown.trim() }, quotes: undefined }]);
  expect(receipts).toMatchObject([{ id: `${SUPERGROUP}/101`, maybeRepeated: false }]);
});

it("leaves the supergroup's messages alone when a preview is stranded in the old group", async () => {
  await finished(reply(of('Unrelated'), { chatId: SUPERGROUP }));
  const done = reply(paused('One', 3000, ' two'), { chatId: GROUP });
  await vi.advanceTimersByTimeAsync(2000);
  expect(telegram.messages(GROUP)[0].id).toBe(telegram.messages(SUPERGROUP)[0].id);
  telegram.upgrade(GROUP, SUPERGROUP);
  const { receipts } = await finished(done);
  expect(telegram.texts(SUPERGROUP)).toEqual(['Unrelated', 'One two']);
  expect(receipts).toMatchObject([{ maybeRepeated: true }]);
});

it("clears grammY's own timer when a reply is cancelled during a call", async () => {
  telegram.fake.inject(/sendMessage$/, { kind: 'hang' });
  const chat = connect({ chatId: USER });
  const delivery = of({ type: 'message', text: 'Hi' }).pipe(deliver(chat, { budget })).subscribe();
  await vi.advanceTimersByTimeAsync(1000);
  expect(telegram.fake.callsTo(/sendMessage$/)).toHaveLength(1);
  delivery.unsubscribe();
  // The call in flight gets three seconds to answer, and the next reply in the chat waits one tick more.
  await vi.advanceTimersByTimeAsync(3001);
  expect(vi.getTimerCount()).toBe(0);
});

describe.each([
  ['draft', USER],
  ['draft', GROUP],
  ['blocks', USER],
  ['final', GROUP],
])('a long rich reply in %s mode, in chat %i', (mode, chatId) => {
  const lines = Array.from({ length: 300 }, (_, n) => `**b${n}** ${'word '.repeat(25)}end\n\n`);
  const source = interval(200).pipe(
    take(lines.length),
    map((n) => lines[n]),
  );
  const wordsOf = (text) => text.replaceAll('*', '').match(/\S+/g);

  it.each([0, 30_000, Infinity])('is whole and formatted if rich messages are refused after %d ms', async (ms) => {
    const from = Date.now() + ms;
    const refused = { kind: 'answer', response: refusal(400, 'Bad Request: RICH_MESSAGE_CONTENT_REQUIRED') };
    telegram.fake.injectAlways(({ body }) => (body.rich_message && Date.now() >= from ? refused : undefined));
    await finished(reply(source, { chatId, rich: true }, { mode }));
    const contents = telegram.messages(chatId).map(({ content }) => content);
    expect(wordsOf(telegram.texts(chatId).join(' '))).toEqual(wordsOf(lines.join('')));
    expect(JSON.stringify(contents).match(/"bold"/g)).toHaveLength(lines.length);
    expect(telegram.fake.calls.filter(({ fault }) => fault)).toHaveLength(ms < Infinity ? 1 : 0);
    expect(contents.every(({ blocks }) => blocks)).toBe(ms === Infinity);
    expect(telegram.mishaps).toEqual([]);
  });
});

it.each([
  ['entities', false, '**a** b\n\n'.repeat(100)],
  ['blocks', true, 'a\n\n'.repeat(500)],
])('leaves room for the mention in a message that is full of %s', async (_what, rich, markdown) => {
  await finished(reply(of(markdown), { chatId: USER, mention: 99, rich }, { mode: 'final' }));
  expect(telegram.mishaps).toEqual([expect.stringMatching(/^mention: .*99/)]);
  expect(telegram.fake.calls.filter(({ response }) => !response.body.ok)).toEqual([]);
});
