import { inspect } from 'node:util';
import { from } from 'rxjs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { googleChatTransport } from '../../../channels/googleChat/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { streamTokens } from '../../../testing/index.js';
import { wasThrottled } from '../../fakes/fake.js';
import { authWith, fakeGoogleChat, over, TOKEN } from '../../fakes/googleChat.js';
import { onFakeTimers } from '../../soak/round.js';
import { fileOf, image, inputsOf } from '../../support/media.js';
import { overHttp } from '../overHttp.js';

const SPACE = 'spaces/AAAA';
const THREAD = `${SPACE}/threads/T`;
const BUTTONS = [
  { label: 'Yes', data: 'yes:1' },
  { label: 'Docs', url: 'https://example.com/d' },
];

describe('over HTTP', () => {
  const setUp = (options = {}, auth = authWith()) =>
    overHttp(fakeGoogleChat(), (wire) => googleChatTransport(auth, { ...over(wire), space: SPACE, ...options }));

  it('replies in a thread with buttons, and notifies only the user that the bot has named', async () => {
    const { reply, read } = await setUp({ thread: THREAD, mention: 'users/12' });
    await reply('Hi <users/all> `<chat-user data-user="users/all">`', { buttons: BUTTONS });
    expect(read(SPACE)).toMatchObject([{ thread: THREAD, pings: ['users/12'], buttons: BUTTONS }]);
  });

  it.each([
    [{}, authWith(`${TOKEN}2`), /401 UNAUTHENTICATED: the token was refused/],
    [{ space: 'spaces/closed' }, authWith(), /403 PERMISSION_DENIED: .*that it is in the space/],
    [{}, { getAccessToken: () => Promise.reject(Object.assign(new Error(TOKEN), { status: 400 })) }, /no access token/],
  ])('says what is wrong in case %#, and shows no token', async (options, auth, reason) => {
    const error = await (await setUp(options, auth)).reply('Hi').catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'rejected', message: expect.stringMatching(reason) });
    expect(inspect(error, { depth: null })).not.toContain(TOKEN);
  });
});

describe('over time', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  function setUp(auth = authWith()) {
    const { fake, read } = fakeGoogleChat();
    const chat = googleChatTransport(auth, { ...over(fake.inProcess(80)), space: SPACE });
    const budget = createBudget();
    return {
      fake,
      read: () => read(SPACE),
      reply: (source, more = {}) => onFakeTimers(sendReply(source, chat, { budget, ...more })),
    };
  }

  it("grows one message within the space's rate, adds buttons, and a replacement takes them away", async () => {
    const { fake, read, reply } = setUp();
    const text = 'word '.repeat(100).trim();
    const { receipts } = await reply(streamTokens(text, { tokensPerSecond: 20 }), { buttons: BUTTONS });
    expect(read()).toMatchObject([{ content: { text }, buttons: BUTTONS }]);
    expect(fake.callsTo(/^PATCH/).length).toBeGreaterThan(2);
    await reply('Done.', { replace: [receipts[0].id] });
    expect(read()).toMatchObject([{ content: { text: 'Done.' }, buttons: undefined }]);
    expect(fake.calls.filter(wasThrottled)).toEqual([]);
  });

  it('waits twice as long after each 429, and starts afresh after a success', async () => {
    const { fake, reply } = setUp();
    const throttle = { kind: 'throttle', ms: 0 } as const;
    fake.inject(/^POST/, throttle, throttle, throttle, undefined, throttle);
    await reply('One');
    await reply('Two');
    const waits = fake.calls.flatMap((call, index) => (wasThrottled(call) ? fake.calls[index + 1].at - call.at : []));
    expect(waits.map((ms) => Math.floor(ms / 1000))).toEqual([2, 4, 8, 2]);
  });

  it('makes one message of a send whose answer was lost', async () => {
    const { fake, read, reply } = setUp();
    fake.inject(/^POST/, { kind: 'dropAfter' });
    expect([(await reply('Hi')).receipts, read()]).toMatchObject([[{ maybeRepeated: false }], [{}]]);
  });

  it('tries again when no token could be had for a moment', async () => {
    const answers = [undefined, TOKEN];
    const { read, reply } = setUp({
      getAccessToken: async () => answers.shift() ?? Promise.reject(new Error('offline')),
    });
    await reply('Hi');
    expect(read()).toHaveLength(1);
  });

  it('shows a text file as code that notifies nobody, and names any other', async () => {
    const { read, reply } = setUp();
    const notes = fileOf('a.txt', 'text/plain', { data: Buffer.from('<users/all>\n') });
    const { receipts } = await reply(from(inputsOf(notes, image('b'))));
    expect(read()).toMatchObject([
      { content: { text: '`a.txt`\n\n```\n<\u200busers/all>\n```' }, pings: [] },
      { content: { text: 'b.png' } },
    ]);
    expect(receipts.map(({ fileNotSent }) => fileNotSent)).toEqual([undefined, true]);
  });
});

it.each([
  [{ mention: 'users/all' }, "mention must be a user's name"],
  [{ space: 'AAAA' }, "space must be a space's name"],
  [{ thread: 'spaces/B/threads/T' }, `thread must be a name that begins ${SPACE}/threads/`],
  [{ extra: { text: 'a' } }, 'extra.text must be left out'],
])('refuses %j', (options, message) => {
  expect(() => googleChatTransport(authWith(), { space: SPACE, ...options })).toThrow(message);
});

it('refuses a token in place of auth, without showing it', () => {
  expect(() => googleChatTransport(TOKEN, { space: SPACE })).toThrow(
    /^auth must be a GoogleAuth, or one of its clients\.$/,
  );
});
