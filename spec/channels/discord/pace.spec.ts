import { firstValueFrom } from 'rxjs';
import { expect, it, vi } from 'vitest';
import { bucketOf } from '../../../channels/discord/bucket.js';
import { interactionToken } from '../../fakes/discord.js';
import { wasThrottled } from '../../fakes/fake.js';
import { botOnFakeTime, CHANNEL, finish, messages, TOKEN } from './bot.js';

const TWO_IN_THREE = { calls: 2, perMs: 3000 };
const numbered = (count) => messages(...Array.from({ length: count }, (_, n) => String(n)));
const lastedMs = ({ fake: { calls } }) => calls.at(-1).at - calls[0].at;

it.each([
  ['channel', CHANNEL],
  ['interaction', TOKEN],
])('keeps to the bucket that the headers of a %s announce', async (kind, key) => {
  const bot = botOnFakeTime();
  bot.chatAt(key).limit = TWO_IN_THREE;
  await finish(bot.send(numbered(8), bot[kind]()));
  expect(bot.texts(key)).toHaveLength(8);
  expect([bot.fake.calls.filter(wasThrottled), bot.notes]).toEqual([[], []]);
  expect(lastedMs(bot)).toBeLessThan(10_000);
});

it('shares the bucket among the transports of a channel, from their first call', async () => {
  const bot = botOnFakeTime();
  bot.chatAt(CHANNEL).limit = TWO_IN_THREE;
  await finish(Promise.all(Array.from({ length: 6 }, () => bot.send(numbered(2), bot.channel()))));
  expect(bot.texts(CHANNEL)).toHaveLength(12);
  expect([bot.fake.calls.filter(wasThrottled), bot.notes]).toEqual([[], []]);
});

it('goes faster where the bucket is larger', async () => {
  const bot = botOnFakeTime();
  bot.chatAt(CHANNEL).limit = { calls: 10 };
  await finish(bot.send(numbered(10), bot.channel()));
  expect(lastedMs(bot)).toBeLessThan(1000);
});

it("waits when the bot's other requests have used the bucket up", async () => {
  const bot = botOnFakeTime();
  bot.chatAt(CHANNEL).limit = TWO_IN_THREE;
  void bot.rest.post(`/channels/${CHANNEL}/messages`, { body: { content: 'Other' } });
  await vi.advanceTimersByTimeAsync(100);
  await finish(bot.send(numbered(4), bot.channel()));
  expect(bot.texts(CHANNEL)).toHaveLength(5);
  expect(bot.fake.calls.filter(wasThrottled)).toEqual([]);
});

it('counts routes together that name one bucket', async () => {
  const bot = botOnFakeTime();
  bot.chatAt(CHANNEL).limit = { name: 'shared' };
  const chat = bot.channel();
  const [{ id }] = await finish(bot.send(numbered(1), chat));
  await finish(firstValueFrom(chat.editing.edit(id, { text: 'New' })));
  expect(chat.rates('edit')[0].key).toBe(chat.rates('send')[0].key);
});

it('holds interactions to no global limit', async () => {
  const bot = botOnFakeTime();
  const chats = Array.from({ length: 200 }, (_, n) => bot.interaction({ token: interactionToken(n) }));
  await finish(Promise.all(chats.map((chat) => bot.send(numbered(1), chat))));
  expect([bot.fake.calls.length, lastedMs(bot)]).toEqual([200, 0]);
});

it.each([{}, { 'x-ratelimit-limit': '0', 'x-ratelimit-remaining': '0', 'x-ratelimit-reset-after': 'soon' }])(
  'takes the usual pace after the headers %j',
  (headers) => {
    const bucket = bucketOf({}, 'channel', 'send', TWO_IN_THREE);
    bucket.learn(new Headers(headers));
    expect(bucket).toMatchObject({ ...TWO_IN_THREE, waitMs: 0 });
  },
);

it('forgets an idle channel', () => {
  const { rest } = botOnFakeTime();
  const of = (channel) => bucketOf(rest, channel, 'send', TWO_IN_THREE);
  const first = of('idle');
  vi.advanceTimersByTime(3_600_000);
  of('busy');
  expect(of('idle')).not.toBe(first);
});
