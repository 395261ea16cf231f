import { expect, it } from 'vitest';
import { BOT, clientFor, fakeTeams, QUESTION } from '../fakes/teams.js';
import { chat } from '../lib/sources/provider.js';
import { APOLOGY, becomes, keyRefused, leaks, runBot, serve, THINKS_ALOUD } from './harness.js';

const conversation = { id: '19:group@thread.v2', conversationType: 'groupChat' };
const says = (content) => [chat({ content }, 'stop')];

async function run(...scripts) {
  const { fake, read } = fakeTeams();
  const api = clientFor({ url: await serve(fake) });
  const bot = await runBot('teamsBot', {}, scripts);
  const receive = (fields) =>
    bot.exported.onMessage({ api, activity: { id: QUESTION, conversation, recipient: BOT, ...fields } });
  const shown = () => read(conversation.id).map(({ content, buttons }) => buttons?.[0].label ?? content.text);
  return { ...bot, fake, receive, shown };
}

it('answers a mention, and then a click on its button', async () => {
  const bot = await run(says(THINKS_ALOUD), says('More'));
  bot.receive({ text: '<at>Bot</at> Hello' });
  await becomes(bot.shown, ['Hi', 'Tell me more']);
  bot.receive({ value: { button: 'Tell me more.' } });
  await becomes(bot.shown, ['Hi', 'Tell me more', 'More', 'Tell me more']);
  expect(bot.asked()[1].messages.map(({ content }) => content)).toEqual(['Hello', 'Hi', 'Tell me more.']);
  expect(leaks(bot.fake)).toEqual([]);
});

it('apologises when the model fails', async () => {
  const bot = await run(keyRefused);
  bot.receive({ text: 'Hello' });
  await becomes(bot.shown, [APOLOGY]);
});
