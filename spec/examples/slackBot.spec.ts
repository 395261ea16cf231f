import { expect, it, onTestFinished, vi } from 'vitest';
import { fakeSlack, THREAD, TOKEN } from '../fakes/slack.js';
import { gemini, SILENCE } from '../lib/sources/provider.js';
import { APOLOGY, becomes, gateway, keyRefused, leaks, runBot, serve, THINKS_ALOUD } from './harness.js';

const ME = { user: 'U0BOT', bot_id: 'B0BOT' };
const OTHER_BOT = { user: 'U0OTHER', bot_id: 'B0OTHER' };
const QUESTION = { user: 'U0READER', ts: '1700000009.000100', text: '2 + 2?' };
const MENTION = { ...QUESTION, type: 'app_mention', channel: 'C01' };
const DIRECT = { ...QUESTION, type: 'message', channel: 'D01', channel_type: 'im' };
const HISTORY = [
  { user: 'U0READER', ts: THREAD, text: '1 + 1?' },
  { ...ME, ts: '1700000001.000100', text: 'Two.' },
  { ...OTHER_BOT, ts: '1700000002.000100', text: 'Beep' },
  QUESTION,
];

const says = (text) => [gemini([{ text }], 'STOP')];

async function run(...scripts) {
  const acknowledged = [];
  const events = await gateway((socket, send) => {
    send({ type: 'hello' });
    socket.on('message', (raw) => acknowledged.push(JSON.parse(raw).envelope_id));
  });
  const { fake, read } = fakeSlack();
  const others = {
    '/auth.test': { ok: true, user_id: ME.user, bot_id: ME.bot_id },
    '/apps.connections.open': { ok: true, url: events.url },
    '/conversations.replies': { ok: true, messages: HISTORY },
  };
  const url = await serve(fake, ({ path }) => others[path]);
  vi.doMock('@slack/bolt', async (original) => {
    const bolt = await original();
    class App extends bolt.App {
      constructor(options) {
        super({ ...options, clientOptions: { slackApiUrl: `${url}/` }, logLevel: bolt.LogLevel.ERROR });
        onTestFinished(() => this.stop());
      }
    }
    return { ...bolt, App };
  });

  let sent = 0;
  return {
    ...(await runBot('slackBot', { SLACK_BOT_TOKEN: TOKEN, SLACK_APP_TOKEN: 'xapp-secret' }, scripts)),
    fake,
    acknowledged,
    shown: (channel) => read(channel).map(({ threadTs, text }) => [threadTs, text]),
    receive: (event) =>
      events.send({ type: 'events_api', envelope_id: `e${++sent}`, payload: { type: 'event_callback', event } }),
  };
}

it('acknowledges a mention and answers a direct message while the reply grows in a new thread', async () => {
  const bot = await run([gemini([{ text: 'Once ' }]), SILENCE], says('Four.'));
  bot.receive(MENTION);
  await becomes(() => bot.shown('C01'), [[QUESTION.ts, 'Once']]);
  expect(bot.acknowledged).toEqual(['e1']);
  bot.receive(DIRECT);
  await becomes(() => bot.shown('D01'), [[QUESTION.ts, 'Four.']]);
});

it('answers within a thread, which the model reads without other bots', async () => {
  const bot = await run(says('Four.'));
  bot.receive({ ...MENTION, thread_ts: THREAD });
  await becomes(() => bot.shown('C01'), [[THREAD, 'Four.']]);
  const turns = bot.asked()[0].contents.map(({ role, parts }) => `${role}: ${parts[0].text}`);
  expect(turns).toEqual(['user: 1 + 1?', 'model: Two.', 'user: 2 + 2?']);
});

it('ignores itself, other bots, edits and talk in channels', async () => {
  const bot = await run(says('Four.'));
  bot.receive({ ...DIRECT, ...ME });
  bot.receive({ ...DIRECT, ...OTHER_BOT });
  bot.receive({ ...MENTION, ...OTHER_BOT });
  bot.receive({ ...DIRECT, subtype: 'message_changed', message: QUESTION });
  bot.receive({ ...DIRECT, channel: 'C01', channel_type: 'channel' });
  bot.receive({ ...DIRECT, channel: 'D02' });
  await becomes(() => bot.shown('D02'), [[QUESTION.ts, 'Four.']]);
  expect(bot.asked()).toHaveLength(1);
});

it('apologises for a failure, and logs no key', async () => {
  const bot = await run(keyRefused);
  bot.receive(MENTION);
  await becomes(() => bot.shown('C01'), [[QUESTION.ts, APOLOGY]]);
  expect(bot.log()).toEqual([expect.stringContaining('No such key: [hidden]')]);
});

it('shows no reasoning, control token or silent reply', async () => {
  const bot = await run(says('NO_REPLY'), says(THINKS_ALOUD));
  bot.receive(DIRECT);
  await becomes(() => bot.asked().length, 1);
  bot.receive(MENTION);
  await becomes(() => bot.shown('C01'), [[QUESTION.ts, 'Hi']]);
  expect(await bot.terminate()).toBe(0);
  expect(leaks(bot.fake)).toEqual([]);
});

it('sends the text so far on SIGTERM, and then exits', async () => {
  const bot = await run([gemini([{ text: 'Once upon' }]), SILENCE]);
  bot.receive(MENTION);
  await becomes(() => bot.shown('C01').length, 1);
  expect(await bot.terminate()).toBe(0);
  expect(bot.shown('C01')).toEqual([[QUESTION.ts, 'Once upon']]);
  expect(bot.log()).toEqual([expect.stringContaining('Shutdown cut a reply short')]);
});
