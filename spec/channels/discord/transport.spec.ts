import { inspect } from 'node:util';
import { from, interval, map, of, take } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { chunkText, deliver, discord, sendReply } from '../../../index.js';
import { discordTransport } from '../../../channels/discord/transport.js';
import {
  apiError,
  BOT_TOKEN,
  channelId,
  createDiscord,
  createRest,
  QUESTION_ID,
  TOO_LONG,
  tooManyRequests,
} from '../../fakes/discord.js';
import { wasThrottled } from '../../fakes/fake.js';
import { violations } from '../../platforms/discord.js';
import { botOnFakeTime, botOverHttp, CHANNEL, failureOf, finish, growing, messages } from './bot.js';

const SEND = /^POST .*messages$/;
const RISKY = '@everyone <@400000000000000000> https://example.com/a';

describe('discordTransport over HTTP', () => {
  it('delivers a long reply in order, and quotes the question once', async () => {
    const bot = await botOverHttp();
    const reply = `**Code:**\n\n\`\`\`js\n${'const x = 1;\n'.repeat(130)}\`\`\``;
    const { receipts } = await sendReply(of(reply), bot.channel(), { ...bot.options, mode: 'final' });
    const shown = bot.shown(CHANNEL);
    expect(bot.texts(CHANNEL)).toEqual(chunkText(reply, discord).map(({ text }) => text));
    expect(shown.flatMap(({ content }) => violations(content))).toEqual([]);
    expect(shown.map(({ quotes }) => quotes)).toEqual([QUESTION_ID, undefined, undefined]);
    expect(receipts.map(({ id }) => id)).toEqual(shown.map(({ id }) => id));
  });

  it('answers a question that was deleted', async () => {
    const bot = await botOverHttp();
    bot.chatAt(CHANNEL).questionDeleted = true;
    await bot.send(messages('Hello'), bot.channel());
    expect(bot.texts(CHANNEL)).toEqual(['Hello']);
  });

  it('pings nobody and previews no link, on a send or an edit, even if the text is not defused', async () => {
    const bot = await botOverHttp();
    await bot.send(growing(bot, CHANNEL, RISKY, `${RISKY} @here`), bot.channel());
    expect(bot.fake.callsTo(/^PATCH/)).toHaveLength(1);
    expect(bot.shown(CHANNEL)).toMatchObject([{ content: { text: `${RISKY} @here` }, pinged: false, unfurled: false }]);
  });

  it('previews links and allows mentions when asked', async () => {
    const bot = await botOverHttp();
    const transport = bot.channel({ linkPreview: true, extra: { allowed_mentions: { parse: ['users'] } } });
    await bot.send(growing(bot, CHANNEL, 'See', RISKY), transport);
    expect(bot.shown(CHANNEL)).toMatchObject([{ pinged: true, unfurled: true }]);
  });

  it('adds extra fields and flags to its own', async () => {
    const bot = await botOverHttp();
    await bot.send(messages('Hello'), bot.channel({ extra: { flags: 4096, tts: true } }));
    expect(bot.fake.callsTo(SEND)[0].body).toMatchObject({ flags: 4100, tts: true, allowed_mentions: { parse: [] } });
  });

  it('makes no copy when the connection drops after the send', async () => {
    const bot = await botOverHttp();
    bot.fake.inject(SEND, { kind: 'dropAfter' });
    const receipts = await bot.send(messages('Same', 'Same'), bot.channel());
    expect(bot.texts(CHANNEL)).toEqual(['Same', 'Same']);
    expect(receipts.map(({ maybeRepeated }) => maybeRepeated)).toEqual([false, false]);
  });

  it('sends the answer anew when its preview was deleted', async () => {
    const bot = await botOverHttp();
    bot.fake.inject(/^PATCH/, { kind: 'deletePreview' });
    await bot.send(growing(bot, CHANNEL, 'Hel', 'Hello'), bot.channel());
    expect(bot.texts(CHANNEL)).toEqual(['Hello']);
  });

  it('splits a message that Discord calls too long', async () => {
    const bot = await botOverHttp();
    bot.fake.inject(SEND, { kind: 'answer', response: TOO_LONG });
    const text = 'Some words here. '.repeat(60).trim();
    await bot.send(messages(text), bot.channel());
    expect(bot.texts(CHANNEL).length).toBeGreaterThan(1);
    expect(bot.texts(CHANNEL).join(' ')).toBe(text);
  });

  it.each([
    [apiError(403, 50007, 'Cannot send messages to this user'), /blocked the bot/],
    [apiError(404, 10003, 'Unknown Channel'), /channel or thread does not exist/],
    [apiError(403, 50013, 'Missing Permissions'), /Send Messages permission/],
    [apiError(403, 160005, 'Thread is locked'), /thread is locked/],
    [apiError(400, 50035, 'Invalid Form Body', { embeds: {} }), /refused embeds \(status 400, error 50035\)/],
    [{ status: 403, body: '<html>Forbidden</html>' }, /refused the request \(status 403\)/],
  ])('says what was and was not delivered after a refusal: $1', async (response, reason) => {
    const bot = await botOverHttp();
    bot.fake.inject(SEND, undefined, { kind: 'answer', response });
    const error = await failureOf(bot.send(messages('One', 'Two', 'Three'), bot.channel()));
    expect(error.message).toMatch(reason);
    expect(error).toMatchObject({ receipts: [{ message: { text: 'One' } }], undelivered: messages('Two', 'Three') });
    expect(bot.fake.callsTo(SEND)).toHaveLength(2);
  });

  it('reports a bad token without showing it, and leaves it on the client', async () => {
    const bot = await botOverHttp();
    bot.rest.setToken('wrong-secret');
    const error = await failureOf(bot.send(messages('Hello'), bot.channel()));
    expect(error.message).toMatch(/refused the bot's token/);
    expect(inspect([error, bot.notes], { depth: null })).not.toContain('wrong-secret');
    await expect(bot.rest.post(`/channels/${CHANNEL}/typing`)).rejects.toMatchObject({ status: 401 });
  });

  it('reports a client that has not logged in', async () => {
    const bot = await botOverHttp();
    bot.rest.setToken(null);
    expect((await failureOf(bot.send(messages('Hello'), bot.channel()))).message).toMatch(/has no token/);
  });

  it('knows that a refused connection had no effect', async () => {
    const wire = await createDiscord().fake.listen();
    await wire.close();
    const transport = discordTransport(createRest(wire), { channelId: CHANNEL });
    const error = await new Promise((error) => from(transport.typing.show()).subscribe({ error }));
    expect(transport.classify(error, 'typing')).toMatchObject({ kind: 'retry' });
  });
});

describe('discordTransport over time', () => {
  it('waits out a long rate limit with one request', async () => {
    const bot = botOnFakeTime();
    bot.fake.inject(SEND, { kind: 'throttle', ms: 200_000 });
    await finish(bot.send(messages('One', 'Two'), bot.channel()));
    const [refused, next, ...others] = bot.fake.callsTo(SEND);
    expect(next.at - refused.at).toBeGreaterThanOrEqual(200_000);
    expect(others).toHaveLength(1);
    expect(bot.texts(CHANNEL)).toEqual(['One', 'Two']);
  });

  it.each([
    ['a limit on one channel', tooManyRequests(60_000), ['Other']],
    ['a global limit', tooManyRequests(60_000, true), []],
    ['a ban of the address', { status: 429, headers: { 'retry-after': '60' }, body: '<html></html>' }, []],
  ])('holds up other channels only as far as needed after %s', async (_name, response, meanwhile) => {
    const bot = botOnFakeTime();
    bot.fake.inject(SEND, { kind: 'answer', response });
    const first = bot.send(messages('Hello'), bot.channel());
    await vi.advanceTimersByTimeAsync(5000);
    const second = bot.send(messages('Other'), bot.channel({ channelId: channelId(2) }));
    await vi.advanceTimersByTimeAsync(50_000);
    expect(bot.texts(channelId(2))).toEqual(meanwhile);
    await finish(Promise.all([first, second]));
    expect([...bot.texts(CHANNEL), ...bot.texts(channelId(2))]).toEqual(['Hello', 'Other']);
  });

  it.each([[{ kind: 'throttle', ms: 200_000 }], [{ kind: 'hang' }], [{ kind: 'serverError' }]])(
    'leaves no timer when cancelled during %o',
    async (fault) => {
      const bot = botOnFakeTime();
      bot.fake.inject(SEND, fault);
      const reply = from(messages('Hello')).pipe(deliver(bot.channel(), bot.options)).subscribe();
      await vi.advanceTimersByTimeAsync(500);
      reply.unsubscribe();
      // A call in flight gets three seconds to answer, and the next reply in the chat waits one tick more.
      await vi.advanceTimersByTimeAsync(3001);
      expect(vi.getTimerCount()).toBe(0);
      expect(bot.fake.callsTo(SEND)).toHaveLength(1);
    },
  );

  it.each([
    [{ kind: 'slow', ms: 45_000 }],
    [{ kind: 'dropAfter' }],
    [{ kind: 'serverError' }],
    [{ kind: 'answer', response: { body: '<html>Welcome</html>' } }],
  ])('shows one copy when the send of a preview meets %o', async (fault) => {
    const bot = botOnFakeTime();
    bot.fake.inject(SEND, fault);
    const words = interval(300).pipe(take(10), map(String));
    const { receipts } = await finish(sendReply(words, bot.channel(), bot.options));
    expect(bot.texts(CHANNEL)).toEqual(['0123456789']);
    expect(receipts).toMatchObject([{ maybeRepeated: false }]);
  });

  it('streams many replies at once without meeting a rate limit', async () => {
    const bot = botOnFakeTime();
    const channels = Array.from({ length: 80 }, (_, n) => channelId(n % 40));
    const words = interval(700).pipe(take(10), map(String));
    await finish(Promise.all(channels.map((id) => sendReply(words, bot.channel({ channelId: id }), bot.options))));
    expect(bot.fake.calls.filter(wasThrottled)).toEqual([]);
    expect(channels.map(bot.texts)).toEqual(channels.map(() => ['0123456789', '0123456789']));
  });
});

describe('the options of discordTransport', () => {
  const rest = createRest({ url: 'http://fake.invalid' });

  it.each([
    [{ channelId: undefined }, /^channelId/],
    [{ channelId: 123 }, /^channelId/],
    [{ channelId: BOT_TOKEN }, /^channelId must be a Discord id, which is a string of digits\.$/],
    [{ replyTo: 'latest' }, /^replyTo/],
    [{ chat: 'dm' }, /^chat/],
    [{ linkPreview: 'yes' }, /^linkPreview/],
    [{ extra: { nonce: '1' } }, /^extra\.nonce/],
    [{ extra: { flags: 'Ephemeral' } }, /^extra\.flags/],
    [{ extra: { flags: 1 << 15 } }, /^extra\.flags/],
  ])('refuses %o', (given, message) => {
    expect(() => discordTransport(rest, { channelId: CHANNEL, ...given })).toThrow(message);
  });

  it.each([[undefined], [BOT_TOKEN], [{ rest }]])('refuses what is not a REST client', (client) => {
    expect(() => discordTransport(client, { channelId: CHANNEL })).toThrow(/^rest must be/);
  });

  it('shares a budget between the clients of one account, and not between accounts', () => {
    const rates = (client, account) => discordTransport(client, { channelId: CHANNEL, account }).rates('send');
    expect(rates(createRest({ url: 'http://fake.invalid' }), 'a')).toEqual(rates(rest, 'a'));
    expect(new Set([...rates(rest, 'a'), ...rates(rest, 'b')].map(({ key }) => key)).size).toBe(4);
  });
});
