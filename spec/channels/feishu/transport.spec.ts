import { inspect } from 'node:util';
import { concat, concatMap, from, map, NEVER, of, timer } from 'rxjs';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { maskContacts } from '../../../channels/feishu/contacts.js';
import { feishuTransport } from '../../../channels/feishu/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { APP_SECRET, clientFor, fakeFeishu, questionIn, refusal, STREAM_LIFE_MS, TOKEN } from '../../fakes/feishu.js';
import { onFakeTimers } from '../../soak/round.js';

const CHAT = 'oc_1';
const QUESTION = questionIn(CHAT);
const POSTS = /POST .*messages/;
const BUTTONS = [
  { label: 'More', data: 'more' },
  { label: 'Docs', url: 'https://example.com' },
];
const file = (name, mediaType) => ({ type: 'file', file: { name, mediaType, data: new Uint8Array([1, 2, 255]) } });
const answer = (response) => ({ kind: 'answer', response });
const slowly = (...parts) => from(parts).pipe(concatMap((part) => timer(2000).pipe(map(() => part))));

function botOn(platform, wire, options, clientOptions, run = (work) => work) {
  const logged = [];
  const log = (...parts) => logged.push(parts);
  const logger = { error: log, warn: log, info: log, debug: log, trace: log };
  const chat = feishuTransport(clientFor(wire, { logger, ...clientOptions }), { chatId: CHAT, ...options });
  const notes = [];
  const onNote = (note) => notes.push(note);
  return {
    ...platform,
    chat,
    logged,
    notes,
    texts: () => platform.read(CHAT).map(({ content }) => content.text),
    reply: (source, more = {}) => run(sendReply(source, chat, { budget: createBudget(), onNote, ...more })),
  };
}

async function overHttp(options = {}, clientOptions = {}) {
  const platform = fakeFeishu();
  const wire = await platform.fake.listen();
  onTestFinished(() => wire.close());
  return botOn(platform, wire, options, clientOptions);
}

function onVirtualTime(options = {}, platform = fakeFeishu()) {
  vi.useFakeTimers();
  return botOn(platform, platform.fake.inProcess(80), options, {}, onFakeTimers);
}

afterEach(() => void vi.useRealTimers());

describe('over HTTP', () => {
  it('streams a card, revises it and closes it', async () => {
    const { chat, read } = await overHttp();
    const call = (request) => new Promise((next, error) => request.subscribe({ next, error }));
    const { id } = await call(chat.stream.start('One', { text: 'One' }, { reply: false, nonce: 'n' }));
    await call(chat.stream.append(id, 'Two', { text: 'Two' }));
    expect(read(CHAT)).toMatchObject([{ content: { text: 'Two' }, streaming: true }]);
    await call(chat.stream.stop(id, { text: '**2** &#60; [3](https://example.com)' }));
    expect(read(CHAT)).toMatchObject([{ streaming: false, json: { config: { summary: { content: '2 < 3' } } } }]);
  });

  it('sends pictures, files and buttons', async () => {
    const bot = await overHttp({ extra: { header: { template: 'blue' } } });
    const source = of(file('a.png', 'image/png'), file('图表.svg', 'image/svg+xml'), 'Done.');
    await bot.reply(source, { mode: 'final', buttons: BUTTONS });
    const shown = bot.read(CHAT);
    expect(shown.flatMap(({ type, file }) => (file ? [[type, file.name, ...file.bytes]] : []))).toEqual([
      ['image', 'a.png', 1, 2, 255],
      ['file', '图表.svg', 1, 2, 255],
    ]);
    expect(shown.at(-1)).toMatchObject({ buttons: BUTTONS, json: { header: { template: 'blue' } } });
  });

  it.each([
    [refusal(230020), { kind: 'wait', ms: 1000 }],
    [
      { ...refusal(99991400), headers: { 'x-ogw-ratelimit-reset': '7' } },
      { kind: 'wait', ms: 7000 },
    ],
    [{ status: 429 }, { kind: 'wait' }],
    [refusal(231003, 200), { kind: 'gone' }],
    [refusal(230025), { kind: 'tooLong' }],
    [refusal(230002), { kind: 'fatal', reason: expect.stringContaining('add it') }],
    [refusal(1), { kind: 'fatal' }],
    [refusal(1, 500), { kind: 'unsure' }],
    [{ body: 'Sign in' }, { kind: 'unsure' }],
  ])('reads %j as %j', async (response, failure) => {
    const { chat, fake } = await overHttp();
    fake.inject(POSTS, answer(response));
    const error = await new Promise((error) => chat.send({ text: 'Hi' }, { nonce: 'n' }).subscribe({ error }));
    expect(chat.classify(error, 'send')).toMatchObject(failure);
  });

  it.each([
    [/tenant_access_token/, answer({ status: 400, body: { code: 10003, msg: APP_SECRET } })],
    [POSTS, answer({ status: 400, body: { code: 99991663, msg: TOKEN } })],
  ])('shows and logs no secret when %s fails', async (call, fault) => {
    const bot = await overHttp();
    bot.fake.inject(call, fault);
    const error = await bot.reply('Hi', { mode: 'final' }).catch((error) => error);
    expect(error.message).toContain(`Feishu answered ${fault.response.body.code}`);
    const told = inspect([error, bot.notes, bot.logged], { depth: null });
    for (const secret of [APP_SECRET, TOKEN]) expect(told).not.toContain(secret);
  });

  it('says that the credentials are wrong', async () => {
    const bot = await overHttp({}, { appSecret: 'wrong' });
    await expect(bot.reply('Hi', { mode: 'final' })).rejects.toThrow('appSecret');
  });
});

describe('a reply', () => {
  it('grows in a streaming card, with one mention and its buttons', async () => {
    const bot = onVirtualTime({ mention: 'ou_reader' });
    await bot.reply(slowly('One two ', 'three `<at id=all>` ', 'four.'), { buttons: BUTTONS });
    expect(bot.fake.callsTo(/content$/)).not.toEqual([]);
    expect(bot.read(CHAT)).toMatchObject([{ streaming: false, buttons: BUTTONS }]);
    expect([...bot.pings]).toEqual(['<at id=ou_reader>']);
  });

  it('grows by edits without the scope for streams', async () => {
    const bot = onVirtualTime();
    bot.scopes.delete('cardkit:card:write');
    await bot.reply(slowly('One two ', 'three ', 'four.'));
    expect(bot.fake.callsTo(/PATCH .*messages/)).not.toEqual([]);
    expect(bot.texts()).toEqual(['One two three four.']);
  });

  it('outlasts its stream', async () => {
    const bot = onVirtualTime();
    const late = timer(STREAM_LIFE_MS + 5000).pipe(map(() => 'two '));
    await bot.reply(concat(slowly('One '), late, slowly('three.')), { stallMs: 2 * STREAM_LIFE_MS });
    expect(bot.fake.calls.map(({ response }) => response.body.code)).toContain(200850);
    expect(bot.texts()).toEqual(['One two three.']);
  });

  it.each([true, false])('shows once though the answer to its post is lost (native: %s)', async (native) => {
    const bot = onVirtualTime({ native });
    bot.fake.inject(POSTS, { kind: 'dropAfter' });
    await bot.reply(slowly('One two ', 'three ', 'four.'));
    expect(bot.read(CHAT)).toMatchObject([{ content: { text: 'One two three four.' }, streaming: false }]);
  });

  it.each([11232, 11233, 11247])('waits out a minute of the rate limit %i', async (code) => {
    const bot = onVirtualTime();
    const until = Date.now() + 60_000;
    bot.fake.injectAlways(({ path }) =>
      /messages/.test(path) && Date.now() < until ? answer(refusal(code)) : undefined,
    );
    await bot.reply('Hi', { mode: 'final' });
    expect(bot.texts()).toEqual(['Hi']);
  });

  it('quotes the question, unless that has been recalled', async () => {
    const bot = onVirtualTime({ replyTo: QUESTION });
    await bot.reply('One', { replyToMode: 'first' });
    bot.recall(QUESTION);
    await bot.reply('Two', { replyToMode: 'first' });
    expect(bot.read(CHAT).map(({ parent }) => parent)).toEqual([QUESTION, undefined]);
  });

  it('stays in its thread', async () => {
    const bot = onVirtualTime({ threadRoot: QUESTION });
    await bot.reply(slowly('One', file('a.txt', 'text/plain')));
    expect(bot.read(CHAT).map(({ inThread }) => inThread)).toEqual([true, true]);
    bot.recall(QUESTION);
    await expect(bot.reply('Two')).rejects.toThrow('recalled');
  });

  it('goes as plain text if its card is refused', async () => {
    const bot = onVirtualTime({ mention: 'ou_reader' });
    bot.fake.inject(POSTS, answer(refusal(230099)));
    await bot.reply('1 < 2', { mode: 'final' });
    expect(bot.read(CHAT)[0].json.body.elements).toEqual([
      { tag: 'markdown', content: '<at id=ou_reader></at>' },
      { tag: 'div', text: { tag: 'plain_text', content: '1 < 2' } },
    ]);
  });

  it('sends a refused picture as a file, and a refused file by its name', async () => {
    const bot = onVirtualTime();
    bot.fake.inject(/images/, answer(refusal(234011)));
    await bot.reply(of(file('a.png', 'image/png')));
    bot.scopes.delete('im:resource');
    await bot.reply(of(file('b.txt', 'text/plain')));
    expect(bot.read(CHAT).map(({ type }) => type)).toEqual(['file', 'interactive']);
    expect(bot.texts()[1]).toContain('b.txt');
  });
});

describe('contact details that the organisation refuses', () => {
  const strict = (options?) => onVirtualTime(options, fakeFeishu({ refusesContacts: true }));
  const PARTS = ['Write to ', 'jo@example.com or ', 'call 13812345678 ', 'today.'];

  describe.each([
    ['a stream', {}, 'draft'],
    ['edits', { native: false }, 'draft'],
    ['a whole message', {}, 'final'],
  ])('in %s', (_, options, mode) => {
    it.each([
      ['as it grows', PARTS],
      ['from its start', [PARTS.slice(0, 3).join(''), 'today.']],
      ['at its end', [PARTS[0], '', PARTS.slice(1).join('')]],
    ])('are masked %s, with a note', async (_when, parts) => {
      const bot = strict(options);
      const { seen, receipts } = await bot.reply(slowly(...parts), { mode, buttons: BUTTONS });
      const content = { text: 'Write to j•••@example.com or call 138•••••••• today.' };
      expect(bot.read(CHAT)).toMatchObject([{ content, streaming: false, buttons: BUTTONS }]);
      expect([seen, receipts[0].message.text]).toEqual([content.text, content.text]);
      expect(bot.notes.filter(({ message }) => message.includes('masked'))).toHaveLength(1);
    });
  });

  it('are masked in what was seen of a preview that stays', async () => {
    const bot = strict();
    const { seen } = await bot.reply(concat(slowly(...PARTS), NEVER), { cancel: timer(60_000) });
    expect([seen]).toEqual(bot.texts());
    expect(seen).toContain('j•••@');
  });

  it('are masked only in the message that was refused', async () => {
    const bot = strict();
    await bot.reply('jo@example.com', { mode: 'final' });
    await bot.reply('Call 95530', { mode: 'final' });
    expect(bot.texts()).toEqual(['j•••@example.com', 'Call 95530']);
  });

  it.each(['Hi', 'jo@example.com'])('fail the reply if masking does not help: %s', async (text) => {
    const bot = onVirtualTime();
    bot.fake.injectAlways(({ path }) => (/messages/.test(path) ? answer(refusal(230028)) : undefined));
    await expect(bot.reply(text, { mode: 'final' })).rejects.toThrow('content rules');
  });

  it.each([
    ['邮箱a.b&#95;c@mail.example.cn。', '邮箱a•••@mail.example.cn。'],
    ['电话138 1234 5678，010-12345678', '电话138 •••• ••••，010-••••••••'],
    ['+1 (415) 555-0100, 400-820-8820, 95530.', '+1 (•••) •••-••••, 400-•••-••••, 955••.'],
    ['In 2026-01-04, 12345 of 0.95123 at @types/node', 'In 2026-01-04, 12345 of 0.95123 at @types/node'],
  ])('in %j become %j', (text, masked) => {
    expect(maskContacts(text)).toBe(masked);
  });
});

describe('options', () => {
  const client = clientFor({ url: 'http://127.0.0.1:1' });
  const make = (options) => feishuTransport(client, { chatId: CHAT, ...options });

  it.each(['chatId', 'chat', 'replyTo', 'threadRoot', 'native', 'mention', 'linkPreview'])(
    'refuses a secret as %s, and does not show it',
    (name) => {
      expect(() => make({ [name]: APP_SECRET })).toThrow(name);
      expect(() => make({ [name]: APP_SECRET })).not.toThrow(APP_SECRET);
    },
  );

  it('refuses what cannot work', () => {
    expect(() => make({ chat_id: CHAT })).toThrow('Did you mean chatId?');
    expect(() => make({ extra: { body: {} } })).toThrow('body');
    expect(() => feishuTransport({ appSecret: APP_SECRET }, { chatId: CHAT })).toThrow('must be a Client');
    expect(() => make({}).buttons.check([{ label: 'A', data: 'x'.repeat(5000) }])).toThrow('fewer or shorter');
  });

  it('names its conversation by chat and thread, and takes a user for a private chat', () => {
    const chats = [{}, { replyTo: 'om_1' }, { threadRoot: 'om_1' }, { chatId: 'ou_1' }].map(make);
    expect(new Set(chats.map(({ conversation }) => conversation)).size).toBe(3);
    expect(chats.map(({ chat }) => chat)).toEqual(['group', 'group', 'group', 'private']);
  });
});

it('aborts its request for a token when the reply is cancelled', async () => {
  vi.useFakeTimers();
  const platform = fakeFeishu();
  platform.fake.inject(/tenant_access_token/, { kind: 'hang' });
  const wire = platform.fake.inProcess(20);
  const fetch = vi.fn(wire.fetch);
  const cancel = new AbortController();
  setTimeout(() => cancel.abort(), 1000);
  await botOn(platform, { ...wire, fetch }, {}, {}, onFakeTimers).reply('Hi.', {
    mode: 'final',
    cancel: cancel.signal,
  });
  expect(fetch.mock.calls.map(([, init]) => init.signal?.aborted)).toEqual([true]);
});
