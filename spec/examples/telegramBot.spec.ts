import { expect, it } from 'vitest';
import { SILENCE } from '../lib/sources/provider.js';
import { APOLOGY, becomes, keyRefused, leaks, THINKS_ALOUD } from './harness.js';
import { message, runOnTelegram } from './telegram.js';

const begins = (delta) => [{ type: 'response.created' }, { type: 'response.output_text.delta', delta }];
const says = (text) => [...begins(text), { type: 'response.completed' }];
const run = (...scripts) => runOnTelegram('telegramBot', ...scripts);
const buttonCounts = (bot, chatId) => bot.messages(chatId).map(({ buttons = [] }) => buttons.length);

/** An answer is over when it has its buttons. */
async function answered(bot, chatId, texts) {
  await becomes(() => buttonCounts(bot, chatId).at(-1), 2);
  expect(bot.texts(chatId)).toEqual(texts);
}

async function inMidReply(...laterScripts) {
  const bot = await run([...begins('Once upon '), SILENCE], ...laterScripts);
  bot.write(1, 'A story');
  await becomes(() => bot.draft(1)?.content.text, 'Once upon');
  return bot;
}

it('keeps the text so far and stops the model when the reader presses stop', async () => {
  const bot = await inMidReply();
  bot.receive(bot.pressStop(1));
  await answered(bot, 1, ['Once upon']);
  expect(bot.aborted()).toEqual([true]);
});

it('cancels the reply in progress for a new question', async () => {
  const bot = await inMidReply(says('Four.'));
  bot.write(1, '2 + 2?');
  await answered(bot, 1, ['Four.']);
  expect(bot.aborted()[0]).toBe(true);
  // The draft has gone from the chat, so it is no part of the history.
  expect(bot.asked()[1].input.map(({ content }) => content)).toEqual(['A story', '2 + 2?']);
});

it('answers another chat meanwhile', async () => {
  const bot = await inMidReply(says('Four.'));
  bot.write(2, '2 + 2?');
  await answered(bot, 2, ['Four.']);
  expect(bot.aborted()[0]).toBe(false);
});

it('puts buttons on the last message only, and answers a press', async () => {
  const bot = await run(says(`${'word '.repeat(799)}\n\nThe hard part.`), says('Easy.'));
  bot.write(1, 'Explain');
  await becomes(() => buttonCounts(bot, 1), [0, 2]);

  const pressedOn = message(1, bot.texts(1)[1]);
  const [{ data }] = bot.messages(1)[1].buttons;
  bot.receive({ callback_query: { id: 'q', from: pressedOn.from, message: pressedOn, data } });
  await becomes(() => bot.texts(1).at(-1), 'Easy.');
  expect(bot.asked()[1].input.at(-1).content).toBe('Say this more simply:\n\nThe hard part.');
  await becomes(() => buttonCounts(bot, 1), [0, 2, 2]);
  expect(bot.fake.callsTo(/answerCallbackQuery/)).toHaveLength(1);
});

it('apologises for a failure, logs no key, and goes on', async () => {
  const bot = await run(keyRefused, says('Four.'));
  bot.write(1, 'Hi');
  await becomes(() => bot.texts(1), [APOLOGY]);
  expect(bot.log()).toEqual([expect.stringContaining('No such key: [hidden]')]);
  bot.write(1, '2 + 2?');
  await answered(bot, 1, [APOLOGY, 'Four.']);
});

it('goes on when even the apology is refused', async () => {
  const bot = await run(says('Hello.'), says('Four.'));
  bot.block(1);
  bot.write(1, 'Hi');
  await becomes(bot.log, [expect.stringContaining('blocked'), expect.stringContaining('blocked')]);
  bot.write(2, '2 + 2?');
  await answered(bot, 2, ['Four.']);
});

it('greets without asking the model', async () => {
  const bot = await run();
  bot.write(1, '/start', { entities: [{ type: 'bot_command', offset: 0, length: 6 }] });
  await becomes(() => bot.texts(1), ['Ask me anything.']);
  expect(bot.asked()).toEqual([]);
});

it('ignores bots and groups', async () => {
  const bot = await run(says('Four.'));
  bot.write(2, 'Beep', { from: { id: 2, is_bot: true } });
  bot.write(-3, 'Hi all');
  bot.write(1, '2 + 2?');
  await answered(bot, 1, ['Four.']);
  expect(bot.asked()).toMatchObject([{ input: [{ content: '2 + 2?' }] }]);
});

it('shows no reasoning, control token or silent reply', async () => {
  const bot = await run(says('NO_REPLY'), says(THINKS_ALOUD));
  bot.write(2, 'Thanks');
  await becomes(() => bot.asked().length, 1);
  bot.write(1, 'Hi');
  await answered(bot, 1, ['Hi']);
  expect(await bot.terminate()).toBe(0);
  expect(leaks(bot.fake)).toEqual([]);
});

it('sends the text so far on SIGTERM, and then exits', async () => {
  const bot = await run([...begins('Once upon '), SILENCE]);
  bot.write(1, 'A story');
  await becomes(() => bot.draft(1)?.content.text, 'Once upon');
  expect(await bot.terminate()).toBe(0);
  expect(bot.texts(1)).toEqual(['Once upon']);
  expect(bot.log()).toEqual([expect.stringContaining('Shutdown cut a reply short')]);
  expect(buttonCounts(bot, 1)).toEqual([2]);
});
