import { firstValueFrom, from } from 'rxjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { slackTransport } from '../../../channels/slack/transport.js';
import { clientFor, fakeSlack, RECIPIENT, refusal, THREAD, TOKEN } from '../../fakes/slack.js';

const SEND = { reply: false, nonce: 'n' };
const send = (transport, text = 'Hi', options = {}) =>
  firstValueFrom(from(transport.send({ text }, { ...SEND, ...options })));
const failureOf = (transport) => send(transport).catch((error) => transport.classify(error, 'send'));

function setUp(options = {}, clientOptions = {}) {
  const slack = fakeSlack();
  const client = clientFor(slack.fake.inProcess(), clientOptions);
  return { ...slack, client, transport: slackTransport(client, { channel: 'C01', ...options }) };
}

afterEach(() => void vi.useRealTimers());

describe('options', () => {
  it.each([
    [{ channel: undefined }, /^channel must/],
    [{ threadTs: 1700000000.0001 }, /^threadTs must be a string/],
    [{ native: RECIPIENT }, /^threadTs must be set with native/],
    [{ native: true, threadTs: THREAD }, /^native must be .* outside a direct message/],
    [{ native: { userId: 'U01' }, threadTs: THREAD }, /^native\.teamId must/],
    [{ native: 'yes', threadTs: THREAD }, /^native must/],
    [{ linkPreview: 'no' }, /^linkPreview must/],
    [{ extra: { blocks: [] } }, /^extra\.blocks must/],
  ])('refuses %j', (options, message) => expect(() => setUp(options)).toThrow(message));

  it('refuses a token in place of a client, without showing it', () => {
    expect(() => slackTransport(TOKEN as any, { channel: 'C01' })).toThrow(
      /^client must be a WebClient of \S+ 7 or 8\.$/,
    );
  });

  it.each([
    ['D01', 'private'],
    ['U01', 'private'],
    ['C01', 'group'],
    ['#dev', 'group'],
  ])('takes %s for a %s chat', (channel, chat) => expect(setUp({ channel }).transport.chat).toBe(chat));

  it.each([undefined, true])('unfurls links only when asked (linkPreview: %s)', async (linkPreview) => {
    const { transport, read } = setUp({ linkPreview });
    await send(transport);
    expect(read('C01')[0].unfurls).toBe(linkPreview === true);
  });

  it.each([undefined, null])('takes %s in extra for not set', async (unset) => {
    const { transport, read } = setUp({ extra: { unfurl_links: unset, unfurl_media: unset, token: unset } });
    await send(transport);
    expect(read('C01')[0].unfurls).toBe(false);
  });

  it('adds extra to a post, and uses its token for edits too', async () => {
    const { fake, read } = fakeSlack();
    const extra = { token: TOKEN, username: 'Ada' };
    const transport = slackTransport(clientFor(fake.inProcess(), {}, ''), { channel: 'C01', extra });
    const { id } = await send(transport);
    await firstValueFrom(from(transport.editing.edit(id, { text: 'Bye' })));
    expect(fake.calls[0].body.username).toBe('Ada');
    expect(read('C01')[0].text).toBe('Bye');
  });
});

describe("the bot's client", () => {
  it('keeps its settings, and lends its headers and team', async () => {
    const { transport, client, fake } = setUp({}, { headers: { 'x-trace': '7' }, teamId: 'T01' });
    const before = Object.fromEntries(Object.entries(client));
    await send(transport);
    expect(fake.calls).toMatchObject([{ headers: { 'x-trace': '7' }, body: { team_id: 'T01' } }]);
    expect(Object.keys(client).filter((field) => client[field] !== before[field])).toEqual([]);
  });

  it.each([{ kind: 'serverError' }, { kind: 'dropAfter' }, { kind: 'throttle', ms: 200_000 }] as const)(
    'neither sleeps nor tries again after $kind',
    async (fault) => {
      vi.useFakeTimers();
      const { transport, fake } = setUp();
      fake.inject(/post/, fault);
      await failureOf(transport);
      expect([fake.calls.length, vi.getTimerCount()]).toEqual([1, 0]);
    },
  );

  it('does not hold a reply while another of its calls is throttled', async () => {
    vi.useFakeTimers();
    const { transport, client, fake, read } = setUp();
    fake.inject(/users/, { kind: 'throttle', ms: 200_000 });
    void client.users.list({});
    await vi.advanceTimersByTimeAsync(10);
    await send(transport);
    expect(read('C01')).toHaveLength(1);
  });

  it.each([0, 60_000])('aborts a call that is left, and logs nothing (timeout: %i)', async (timeout) => {
    const logger = { debug() {}, warn: vi.fn() };
    const fetch = vi.fn((_, { signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject)));
    const call = from(setUp({}, { fetch, logger, timeout }).transport.send({ text: 'Hi' }, SEND)).subscribe();
    await vi.waitFor(() => expect(fetch).toHaveBeenCalled());
    call.unsubscribe();
    await new Promise(setImmediate);
    expect(fetch.mock.calls[0][1].signal.aborted).toBe(true);
    expect(logger.warn).not.toHaveBeenCalled();
  });
});

describe('failures', () => {
  const tooMany = { response_metadata: { messages: ['no more than 50 items allowed [json-pointer:/blocks]'] } };

  it.each([
    [refusal('msg_too_long'), { kind: 'tooLong' }],
    [refusal('invalid_blocks', tooMany), { kind: 'tooLong' }],
    [refusal('invalid_blocks'), { kind: 'badMarkup' }],
    [refusal('internal_error'), { kind: 'unsure' }],
    [refusal('service_unavailable'), { kind: 'retry' }],
    [refusal('something_new'), { kind: 'fatal', reason: expect.stringContaining('something_new') }],
    [refusal('rate_limited'), { kind: 'wait', ms: 10_000 }],
    [
      { ...refusal('ratelimited'), headers: { 'retry-after': '4' } },
      { kind: 'wait', ms: 4000 },
    ],
    [{ status: 429 }, { kind: 'wait', ms: 10_000 }],
    [{ status: 503 }, { kind: 'unsure' }],
    [{ status: 404 }, { kind: 'fatal' }],
    [{ body: `<p>Blocked: ${TOKEN}</p>` }, { kind: 'unsure', reason: expect.not.stringContaining(TOKEN) }],
  ])('reads %j', async (response, failure) => {
    const { transport, fake } = setUp();
    fake.inject(/post/, { kind: 'answer', response });
    expect(await failureOf(transport)).toMatchObject(failure);
  });

  it('knows that a refused connection had no effect', async () => {
    const wire = await fakeSlack().fake.listen();
    await wire.close();
    expect(await failureOf(slackTransport(clientFor(wire), { channel: 'C01' }))).toMatchObject({ kind: 'retry' });
  });
});

describe('rates', () => {
  const keysOf = (token, channel, call) =>
    slackTransport(clientFor({ url: 'http://fake.invalid' }, {}, token), { channel })
      .rates(call)
      .map(({ key }) => key);

  it('are shared by the clients of one token, which they do not hold', () => {
    expect(keysOf(TOKEN, 'C01', 'edit')).toEqual(keysOf(TOKEN, 'C02', 'edit'));
    expect(keysOf(TOKEN, 'C01', 'edit')).not.toEqual(keysOf('xoxb-other', 'C01', 'edit'));
    expect(keysOf(TOKEN, 'C01', 'send').join()).not.toContain(TOKEN);
  });

  it('pause only its own channel when a post is throttled', async () => {
    const { transport, fake } = setUp();
    fake.inject(/post/, { kind: 'throttle', ms: 1000 });
    expect((await failureOf(transport)).keys).toEqual([expect.stringContaining('C01')]);
  });
});
