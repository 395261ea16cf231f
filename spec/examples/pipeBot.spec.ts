import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { SILENCE } from '../lib/sources/provider.js';
import { APOLOGY, becomes, keyRefused } from './harness.js';
import { runOnTelegram } from './telegram.js';

const begins = (delta) => [{ type: 'response.created' }, { type: 'response.output_text.delta', delta }];
const says = (text) => [...begins(text), { type: 'response.completed' }];
const run = (...scripts) => runOnTelegram('pipeBot', ...scripts);
const prompts = (bot) => bot.asked().map(({ input }) => input.map(({ content }) => content));

async function inMidReply(text, ...laterScripts) {
  const bot = await run([...begins(`${text}Once upon `), SILENCE], ...laterScripts);
  bot.write(1, 'A story');
  await becomes(() => bot.draft(1)?.content.text.endsWith('Once upon'), true);
  return bot;
}

it('has under 70 lines', () => {
  expect(readFileSync('docs/examples/pipeBot.ts', 'utf8').split('\n').length).toBeLessThan(70);
});

it('answers quick messages together, and each chat apart, also after a failure', async () => {
  const bot = await run(keyRefused, says('Four.'));
  bot.write(2, 'Hi');
  bot.write(1, 'What is');
  bot.write(1, '2 + 2?');
  await becomes(() => bot.asked().length, 2);
  await becomes(() => [...bot.texts(1), ...bot.texts(2)].toSorted((a, b) => a.localeCompare(b)), ['Four.', APOLOGY]);
  expect(prompts(bot)).toEqual([['Hi'], ['What is\n2 + 2?']]);
  expect(bot.log()).toEqual([expect.stringContaining('No such key: [hidden]')]);
});

it('drops a reply for a new question, and remembers what was seen of it', async () => {
  const chapter = Array.from({ length: 790 }, (_, n) => 1000 + n).join(' ');
  const bot = await inMidReply(`${chapter}\n\n${chapter.slice(0, 600)}`, says('Four.'));
  bot.write(1, '2 + 2?');
  await becomes(() => bot.texts(1), [chapter, 'Four.']);
  expect(bot.aborted()[0]).toBe(true);
  expect(prompts(bot)[1]).toEqual(['A story', chapter, '2 + 2?']);
});

it('keeps the text so far on /stop, and goes on from there', async () => {
  const bot = await inMidReply('', says('a time.'));
  bot.write(1, '/stop');
  await becomes(() => bot.texts(1), ['Once upon']);
  expect(bot.aborted()).toEqual([true]);
  bot.write(1, 'Go on');
  await becomes(() => bot.texts(1), ['Once upon', 'a time.']);
  expect(prompts(bot)[1]).toEqual(['A story', 'Once upon', 'Go on']);
});

it('sends the text so far on SIGTERM, starts no other reply, and then exits', async () => {
  const bot = await inMidReply('');
  bot.write(1, 'And another');
  expect(await bot.terminate()).toBe(0);
  expect(bot.texts(1)).toEqual(['Once upon']);
  expect(bot.asked()).toHaveLength(1);
});
