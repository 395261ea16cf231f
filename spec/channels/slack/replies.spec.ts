import { inspect } from 'node:util';
import { concat, concatMap, defer, EMPTY, from, ignoreElements, map, NEVER, of, timer } from 'rxjs';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { slackTransport } from '../../../channels/slack/transport.js';
import { chunkText, createBudget, deliver, DeliveryError, sendReply, slack, streamReply } from '../../../index.js';
import { wasThrottled } from '../../fakes/fake.js';
import { clientFor, fakeSlack, RECIPIENT, refusal, STREAM_LIFE_MS, THREAD, TOKEN } from '../../fakes/slack.js';
import { read as show } from '../../platforms/slack.js';

const EDITS = { channel: 'C01', threadTs: THREAD };
const NATIVE = { ...EDITS, native: RECIPIENT };
const LONG = Array.from({ length: 90 }, (_, n) => `Paragraph ${n} is **bold**. ${'雨が降る。'.repeat(8)}`).join('\n\n');

const slowly = (tokens, ms = 2000) => from(tokens).pipe(concatMap((token) => timer(ms).pipe(map(() => token))));
const pause = (ms) => timer(ms).pipe(ignoreElements());
const act = (action) => defer(() => (action(), EMPTY));

describe('over HTTP', () => {
  async function setUp(options = EDITS, token = TOKEN) {
    const platform = fakeSlack();
    const wire = await platform.fake.listen();
    onTestFinished(() => wire.close());
    const transport = slackTransport(clientFor(wire, {}, token), options);
    const reply = (source, more = {}) => sendReply(source, transport, { budget: createBudget(), ...more });
    const shown = async function* (first, rest) {
      yield first;
      await vi.waitFor(() => expect(platform.fake.callsTo(/chat\./)).not.toEqual([]), { timeout: 30_000 });
      yield rest;
    };
    return { ...platform, reply, shown };
  }

  it.each([
    ['edits', EDITS, '/chat.postMessage'],
    ['a stream', NATIVE, '/chat.startStream'],
    ['a stream in a direct message', { channel: 'D01', threadTs: THREAD, native: true }, '/chat.startStream'],
  ])('grows one message by %s', async (_, options, firstCall) => {
    const { reply, shown, read, fake } = await setUp(options);
    const { receipts } = await reply(from(shown('Hello there, ', '**world**.')));
    expect(fake.callsTo(/chat\./)[0].path).toBe(firstCall);
    expect(read(options.channel)).toMatchObject([
      { id: receipts[0].id, text: 'Hello there, **world**.', markdown: true, threadTs: THREAD, streaming: false },
    ]);
  });

  it("edits a message that was posted to a user's id", async () => {
    const { reply, shown, read } = await setUp({ channel: 'U01', threadTs: undefined });
    await reply(from(shown('Hello there, ', 'world.')));
    expect(read('D01')).toMatchObject([{ text: 'Hello there, world.' }]);
  });

  it.each([
    ['a bot that was removed', 'not_in_channel', TOKEN, /invite it/],
    ['a deleted channel', 'channel_not_found', TOKEN, /deleted/],
    ['a bad token', 'invalid_auth', 'xoxb-wrong', /check the client's bot token/],
  ])('explains %s, and keeps the text', async (_, code, token, remedy) => {
    const { reply, close } = await setUp(EDITS, token);
    if (token === TOKEN) close('C01', code);
    const error = await reply(of('Hello.'), { mode: 'final' }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(DeliveryError);
    expect(error).toMatchObject({ message: expect.stringMatching(remedy), undelivered: [{ text: 'Hello.' }] });
    expect(inspect(error, { depth: 10 })).not.toContain(token);
  });
});

describe('over time', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  function setUp(options = EDITS) {
    const platform = fakeSlack();
    const client = clientFor(platform.fake.inProcess(100));
    const transport = slackTransport(client, options);
    const budget = createBudget();
    const reply = async (source, more = {}) =>
      (await Promise.all([sendReply(source, transport, { budget, ...more }), vi.runAllTimersAsync()]))[0];
    const texts = () => platform.read('C01').map(({ text }) => text);
    return { ...platform, client, transport, budget, reply, texts };
  }

  // A stream holds back its last word, which may yet change.
  describe.each([
    ['edits', EDITS, 'One two.'],
    ['a stream', NATIVE, 'One'],
  ])('by %s', (_, options, firstShown) => {
    it('rolls a long reply over, all in the thread and within the rates', async () => {
      const { reply, texts, read, fake } = setUp(options);
      await reply(slowly(LONG.match(/[^]{1,40}/g), 200));
      expect(texts()).toEqual(chunkText(LONG, slack).map(({ text }) => text));
      expect(read('C01').filter(({ threadTs, streaming }) => threadTs !== THREAD || streaming)).toEqual([]);
      expect(fake.calls.filter(wasThrottled)).toEqual([]);
    });

    it('shows mentions as text, however they are sliced', async () => {
      const { reply, read, pings } = setUp(options);
      const text = 'Hi <!channel> and <@U123> and <!subteam^S1> now';
      await reply(slowly(text.split('')));
      expect(pings).toEqual([]);
      expect(read('C01').map(({ content }) => show(content))).toEqual([text]);
    });

    it('ends right when later text changes the earlier', async () => {
      const { reply, texts } = setUp(options);
      const text =
        'Some **bold words** here\n\nA title\n===\n\n```js\nlet a;\nlet b;\n```\n\n| a | b |\n|-|-|\n| 1 | 2 |';
      await reply(slowly(text.match(/[^]{1,4}/g)));
      expect(texts()).toEqual(chunkText(text, slack).map((message) => message.text));
    });

    it.each(['deletePreview', 'dropAfter', 'serverError'] as const)('shows the text once after %s', async (kind) => {
      const { reply, texts, fake } = setUp(options);
      fake.inject(/update|append/, { kind });
      await reply(slowly(['One two. ', 'Three four. ', 'Five six. ', 'Seven.']));
      expect(texts()).toEqual(['One two. Three four. Five six. Seven.']);
    });

    it('leaves no timer or open stream when cancelled', async () => {
      const { transport, budget, fake, read } = setUp(options);
      fake.inject(/update|append/, { kind: 'hang' });
      const source = concat(slowly(['One two. ', 'Three four. ']), NEVER);
      const reply = source.pipe(streamReply(transport), deliver(transport, { budget })).subscribe();
      await vi.advanceTimersByTimeAsync(6000);
      reply.unsubscribe();
      // The call in flight gets three seconds to answer, before the stream is stopped.
      await vi.advanceTimersByTimeAsync(4000);
      expect(read('C01')).toMatchObject([{ text: firstShown, streaming: false }]);
      expect(vi.getTimerCount()).toBe(0);
    });
  });

  it('waits out a long rate limit, and posts once', async () => {
    const { reply, texts, fake } = setUp();
    fake.inject(/post/, { kind: 'throttle', ms: 200_000 });
    const { receipts } = await reply(of('Hello.'), { mode: 'final' });
    expect([texts(), fake.calls.length, receipts[0].maybeRepeated]).toEqual([['Hello.'], 2, false]);
    expect(fake.calls[1].at - fake.calls[0].at).toBeGreaterThanOrEqual(200_000);
  });

  it('flags a post whose answer was lost', async () => {
    const { reply, fake } = setUp();
    fake.inject(/post/, { kind: 'dropAfter' });
    expect((await reply(of('Hello.'), { mode: 'final' })).receipts).toMatchObject([{ maybeRepeated: true }]);
  });

  it('posts refused Markdown as plain text that pings nobody', async () => {
    const { reply, read, fake, pings } = setUp();
    fake.inject(/post/, { kind: 'answer', response: refusal('invalid_blocks') });
    await reply(of('<!here> & `<!date^1>`'), { mode: 'final' });
    expect(read('C01')).toMatchObject([{ text: '&lt;!here&gt; &amp; &lt;!date^1&gt;', markdown: false }]);
    expect(pings).toEqual([]);
  });

  it.each([
    ['more text', ['Three four. ', 'Five.'], 'One two. Three four. Five.'],
    ['only its end', [], 'One two.'],
  ])('finishes an expired stream that meets %s', async (_, rest, whole) => {
    const { reply, texts } = setUp(NATIVE);
    await reply(concat(of('One two. '), pause(STREAM_LIFE_MS + 1000), slowly(rest)));
    expect(texts()).toEqual([whole]);
  });

  it('stops the model when the reader presses stop', async () => {
    const { reply, texts, pressStop } = setUp(NATIVE);
    const source = concat(
      of('One two. '),
      pause(2000),
      act(() => pressStop('C01')),
      slowly(['Three four. ']),
      NEVER,
    );
    expect(await reply(source)).toMatchObject({ stopped: true });
    expect(texts()).toEqual(['One']);
  });

  it('goes on by edits where Slack has no streams', async () => {
    const { reply, texts, fake } = setUp(NATIVE);
    fake.inject(/startStream/, { kind: 'answer', response: refusal('channel_type_not_supported') });
    await reply(slowly(['One two. ', 'Three four. ', 'Five.']));
    expect(texts()).toEqual(['One two. Three four. Five.']);
    expect(fake.callsTo(/update/)).not.toEqual([]);
  });
});
