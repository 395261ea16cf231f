import { expect, it, onTestFinished, vi } from 'vitest';
import { APPLICATION_ID, BOT_TOKEN, channelId, createDiscord } from '../fakes/discord.js';
import { interactionToken, QUESTION_ID } from '../fakes/discord.js';
import { claude, SILENCE } from '../lib/sources/provider.js';
import { APOLOGY, becomes, gateway, keyRefused, leaks, runBot, serve, THINKS_ALOUD } from './harness.js';

const ME = { id: APPLICATION_ID, username: 'example', discriminator: '0', bot: true };
const READER = { id: '400000000000000000', username: 'reader' };
const GUILD = '500000000000000000';
const [CHANNEL, DIRECT, TOKEN] = [channelId(1), channelId(2), interactionToken(1)];
const [DISPATCH, HEARTBEAT, IDENTIFY, HELLO, HEARTBEAT_ACK] = [0, 1, 2, 10, 11];

const says = (text) => [claude.start, ...claude.text(0, text), ...claude.stop('end_turn')];

async function run(...scripts) {
  let sequence = 0;
  const dispatch = (t, d) => events.send({ op: DISPATCH, s: ++sequence, t, d });
  const events = await gateway((socket, send) => {
    send({ op: HELLO, d: { heartbeat_interval: 45_000 } });
    socket.on('message', (raw) => {
      const { op } = JSON.parse(raw);
      if (op === HEARTBEAT) send({ op: HEARTBEAT_ACK });
      if (op !== IDENTIFY) return;
      const guilds = [{ id: GUILD, unavailable: true }];
      dispatch('READY', { user: ME, application: { id: APPLICATION_ID }, guilds, resume_gateway_url: events.url });
      dispatch('GUILD_CREATE', { id: GUILD, channels: [{ id: CHANNEL, type: 0 }] });
    });
  });

  const { fake, shown, chatAt } = createDiscord();
  const api = await serve(fake, ({ path, body }) => {
    const session_start_limit = { total: 1, remaining: 1, reset_after: 60_000, max_concurrency: 1 };
    if (path.endsWith('/gateway/bot')) return { url: events.url, shards: 1, session_start_limit };
    return /\/(commands|callback)$/.test(path) ? { id: '1', ...body } : undefined;
  });
  vi.doMock('discord.js', async (original) => {
    const discord = await original();
    class Client extends discord.Client {
      constructor(options) {
        super({ ...options, rest: { api } });
        onTestFinished(() => this.destroy());
      }
    }
    return { ...discord, Client };
  });

  const bot = await runBot('discordBot', { DISCORD_TOKEN: BOT_TOKEN }, scripts);
  await becomes(() => fake.callsTo(/POST .*\/commands/).map(({ body }) => body.name), ['ask']);
  const inGuild = { guild_id: GUILD, channel_id: CHANNEL, mentions: [ME] };
  return {
    ...bot,
    fake,
    chatAt,
    texts: (key) => shown(key).map(({ content }) => content.text),
    write: (content, more?) =>
      dispatch('MESSAGE_CREATE', { id: QUESTION_ID, type: 0, author: READER, content, ...inGuild, ...more }),
    command: (value) =>
      dispatch('INTERACTION_CREATE', {
        id: '2',
        type: 2,
        application_id: APPLICATION_ID,
        token: TOKEN,
        user: READER,
        entitlements: [],
        authorizing_integration_owners: {},
        data: { id: '1', type: 1, name: 'ask', options: [{ type: 3, name: 'question', value }] },
      }),
  };
}

it('answers a mention, and not bots, @everyone or a bare mention', async () => {
  const bot = await run(says('Four.'));
  bot.write(`<@${ME.id}> Beep`, { id: '11', author: { id: '6', username: 'other', bot: true } });
  bot.write(`<@${ME.id}> Echo`, { id: '12', author: ME });
  bot.write('@everyone Lunch?', { id: '13', mentions: [], mention_everyone: true });
  bot.write(`<@${ME.id}>`, { id: '14' });
  bot.write(`<@${ME.id}> 2 + 2?`);
  await becomes(
    () => bot.chatAt(CHANNEL).messages,
    [expect.objectContaining({ content: { text: 'Four.' }, quotes: QUESTION_ID })],
  );
  expect(bot.asked()).toMatchObject([{ messages: [{ content: '2 + 2?' }] }]);
});

it('answers a direct message while another reply grows', async () => {
  const bot = await run([claude.start, ...claude.text(0, 'Once '), SILENCE], says('Four.'));
  bot.write(`<@${ME.id}> A story`);
  await becomes(() => bot.texts(CHANNEL), ['Once']);
  bot.write('2 + 2?', { guild_id: undefined, channel_id: DIRECT, channel_type: 1, mentions: [] });
  await becomes(() => bot.texts(DIRECT), ['Four.']);
});

it('defers /ask and then fills it', async () => {
  const bot = await run(says('Four.'));
  bot.command('2 + 2?');
  await becomes(() => bot.texts(TOKEN), ['Four.']);
  expect(bot.fake.callsTo(/callback|webhooks/)[0].body).toMatchObject({ type: 5 });
  expect(bot.asked()).toMatchObject([{ messages: [{ content: '2 + 2?' }] }]);
});

it('removes "thinking…" after a silent reply', async () => {
  const bot = await run(says('NO_REPLY'));
  // discord.js asks for `%40original`, which the fake does not decode.
  bot.fake.inject(/DELETE/, { kind: 'answer', response: { status: 204 } });
  bot.command('Say nothing');
  const deleted = () => bot.fake.callsTo(/DELETE/).map(({ path }) => decodeURIComponent(path));
  await becomes(deleted, [`/v10/webhooks/${APPLICATION_ID}/${TOKEN}/messages/@original`]);
  expect(bot.texts(TOKEN)).toEqual([]);
});

it('apologises for a failure, after any text so far, and logs no key', async () => {
  const bot = await run(keyRefused, [claude.start, ...claude.text(0, 'Half')]);
  bot.write(`<@${ME.id}> Hi`);
  await becomes(() => bot.texts(CHANNEL), [APOLOGY]);
  expect(bot.log()).toEqual([expect.stringContaining('No such key: [hidden]')]);
  bot.command('Hi');
  await becomes(() => bot.texts(TOKEN), ['Half', APOLOGY]);
});

it('shows no reasoning, control token or silent reply', async () => {
  const bot = await run(says('NO_REPLY'), says(THINKS_ALOUD));
  bot.command('Thanks');
  await becomes(() => bot.asked().length, 1);
  bot.write(`<@${ME.id}> Hi`);
  await becomes(() => bot.texts(CHANNEL), ['Hi']);
  expect(await bot.terminate()).toBe(0);
  expect(leaks(bot.fake)).toEqual([]);
});

it('sends the text so far on SIGTERM, and then exits', async () => {
  const bot = await run([claude.start, ...claude.text(0, 'Once upon'), SILENCE]);
  bot.write(`<@${ME.id}> A story`);
  await becomes(() => bot.texts(CHANNEL).length, 1);
  expect(await bot.terminate()).toBe(0);
  expect(bot.texts(CHANNEL)).toEqual(['Once upon']);
  expect(bot.log()).toEqual([expect.stringContaining('Shutdown cut a reply short')]);
});

it('tells the model what the reader saw of a reply that they interrupted', async () => {
  const bot = await run([claude.start, ...claude.text(0, 'Once '), SILENCE], says('Four.'));
  const direct = { guild_id: undefined, channel_id: DIRECT, channel_type: 1, mentions: [] };
  bot.write('A story', direct);
  await becomes(() => bot.texts(DIRECT), ['Once']);
  bot.write('2 + 2?', { ...direct, id: '11' });
  await becomes(() => bot.texts(DIRECT), ['Once', 'Four.']);
  expect(bot.asked()[1].messages.map(({ content }) => content)).toEqual(['A story', 'Once', '2 + 2?']);
});
