import { inspect } from 'node:util';
import { concat, interval, map, of, take, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { sendReply } from '../../../index.js';
import { discordInteractionTransport } from '../../../channels/discord/transport.js';
import { APPLICATION_ID, createRest, interactionToken } from '../../fakes/discord.js';
import { wasThrottled } from '../../fakes/fake.js';
import { botOnFakeTime, botOverHttp, failureOf, finish, growing, messages, TOKEN } from './bot.js';

const FILL = /@original$/;
const RISKY = '<@400000000000000000> https://example.com/a';

describe('discordInteractionTransport over HTTP', () => {
  it('fills the deferred response and then follows up, without the token of the bot', async () => {
    const bot = await botOverHttp();
    const receipts = await bot.send(messages('One', 'Two', 'Three'), bot.interaction());
    expect(bot.texts(TOKEN)).toEqual(['One', 'Two', 'Three']);
    expect(receipts[0].id).toBe(bot.chatAt(TOKEN).originalId);
    expect(bot.fake.calls.map(({ method }) => method)).toEqual(['PATCH', 'POST', 'POST']);
    expect(bot.fake.callsTo(({ headers }) => 'authorization' in headers)).toEqual([]);
  });

  it('pings nobody and previews no link, in the response, an edit or a follow-up', async () => {
    const bot = await botOverHttp();
    const transport = bot.interaction();
    await bot.send(growing(bot, TOKEN, RISKY, `${RISKY} too`), transport);
    await bot.send(messages(RISKY), transport);
    expect(bot.texts(TOKEN)).toEqual([`${RISKY} too`, RISKY]);
    expect(bot.shown(TOKEN).filter(({ pinged, unfurled }) => pinged || unfurled)).toEqual([]);
  });

  it.each([true, false])('gives follow-ups the visibility of the response (ephemeral: %s)', async (ephemeral) => {
    const bot = await botOverHttp();
    bot.chatAt(TOKEN, { ephemeral });
    await bot.send(messages('One', 'Two'), bot.interaction());
    expect(bot.shown(TOKEN).map(({ flags }) => Boolean(flags & 64))).toEqual([ephemeral, ephemeral]);
  });

  it('holds the rest when no more follow-ups are allowed', async () => {
    const bot = await botOverHttp();
    bot.chatAt(TOKEN).followUpsLeft = 1;
    const error = await failureOf(bot.send(messages('One', 'Two', 'Three'), bot.interaction()));
    expect(error.message).toMatch(/no more follow-up/);
    expect(error.undelivered).toEqual(messages('Three'));
  });

  it.each([
    [{ token: 'wrong-secret' }, /token is wrong/],
    [{ applicationId: '1' }, /does not know the interaction/],
  ])('reports %o, and shows the token nowhere', async (given, reason) => {
    const bot = await botOverHttp();
    const transport = bot.interaction(given);
    const error = await failureOf(bot.send(messages('Hello'), transport));
    expect(error.message).toMatch(reason);
    expect(inspect([error, bot.notes, transport.rates('send')], { depth: null })).not.toContain('secret');
  });
});

describe('discordInteractionTransport over time', () => {
  it('fills the response once when the answer to that is lost', async () => {
    const bot = botOnFakeTime();
    bot.fake.inject(FILL, { kind: 'dropAfter' });
    await finish(bot.send(messages('One', 'Two'), bot.interaction()));
    expect(bot.texts(TOKEN)).toEqual(['One', 'Two']);
  });

  it('overwrites a preview whose answer was lost', async () => {
    const bot = botOnFakeTime();
    bot.fake.inject(FILL, { kind: 'dropAfter' });
    await finish(sendReply(interval(300).pipe(take(10), map(String)), bot.interaction(), bot.options));
    expect(bot.texts(TOKEN)).toEqual(['0123456789']);
  });

  it.each([
    ['dropAfter', ['One', 'Two', 'Two']],
    ['serverError', ['One', 'Two']],
  ])('flags a follow-up that is sent again after %s', async (kind, shown) => {
    const bot = botOnFakeTime();
    bot.fake.inject(/^POST/, { kind });
    const receipts = await finish(bot.send(messages('One', 'Two'), bot.interaction()));
    expect(bot.texts(TOKEN)).toEqual(shown);
    expect(receipts.map(({ maybeRepeated }) => maybeRepeated)).toEqual([false, true]);
  });

  it('follows up when the deferred response was deleted', async () => {
    const bot = botOnFakeTime();
    bot.fake.inject(FILL, { kind: 'deletePreview' });
    const receipts = await finish(bot.send(messages('Hello'), bot.interaction()));
    expect(bot.texts(TOKEN)).toEqual(['Hello']);
    expect(receipts).toMatchObject([{ maybeRepeated: false }]);
  });

  it('holds the rest when the token expires', async () => {
    const bot = botOnFakeTime();
    const [early, late] = messages('One', 'Two');
    const updates = concat(of(early), timer(16 * 60_000).pipe(map(() => late)));
    const error = await finish(failureOf(bot.send(updates, bot.interaction())));
    expect(error.message).toMatch(/older than 15 minutes/);
    expect(error).toMatchObject({ receipts: [{ message: early }], undelivered: [late] });
  });

  it('answers many interactions at once without meeting a rate limit', async () => {
    const bot = botOnFakeTime();
    const tokens = Array.from({ length: 30 }, (_, n) => interactionToken(n));
    const texts = 'a b c d e f g h'.split(' ');
    await finish(Promise.all(tokens.map((token) => bot.send(messages(...texts), bot.interaction({ token })))));
    expect(bot.fake.calls.filter(wasThrottled)).toEqual([]);
    expect(tokens.map(bot.texts)).toEqual(tokens.map(() => texts));
  });
});

describe('the options of discordInteractionTransport', () => {
  it.each([
    [{ applicationId: TOKEN }, /^applicationId must be a Discord id, which is a string of digits\.$/],
    [{ token: undefined }, /^token/],
    [{ token: '' }, /^token/],
  ])('refuses %o', (given, message) => {
    const rest = createRest({ url: 'http://fake.invalid' });
    const options = { applicationId: APPLICATION_ID, token: TOKEN, ...given };
    expect(() => discordInteractionTransport(rest, options)).toThrow(message);
  });
});
