import { expect, it } from 'vitest';
import { chat, SILENCE } from '../lib/sources/provider.js';
import { APOLOGY, becomes, keyRefused, leaks, THINKS_ALOUD } from './harness.js';
import { runOnTelegram } from './telegram.js';

const run = (...scripts) => runOnTelegram('agentBot', ...scripts);
const says = (content) => [chat({ content }, 'stop')];
const toolCall = (name, input) =>
  chat({ tool_calls: [{ index: 0, id: 'x', type: 'function', function: { name, arguments: JSON.stringify(input) } }] });
const calls = (name, input) => [chat({ content: 'Let me check.' }), toolCall(name, input), chat({}, 'tool_calls')];
const february = { from: '2028-02-01', to: '2028-03-01' };

it.for([
  ['daysBetween', february, /^29$/],
  ['currentTime', { timeZone: 'Asia/Tokyo' }, /day.* \d{4} .*\d\d:\d\d$/],
  ['currentTime', { timeZone: 'Atlantis' }, /Invalid time zone/],
])('gives the model the outcome of %s(%j), and the reader only the answer', async ([name, input, outcome]) => {
  const bot = await run(calls(name, input), says('Done.'));
  bot.write(1, 'When?');
  await becomes(() => bot.texts(1), ['Done.']);
  expect(bot.asked()[1].messages.at(-1)).toMatchObject({ role: 'tool', content: expect.stringMatching(outcome) });
});

it('names the running tool, and answers another chat meanwhile', async () => {
  const bot = await run([toolCall('daysBetween', february), SILENCE], says('Hello.'));
  bot.write(1, 'How long?');
  await becomes(() => bot.draft(1)?.content.text, '🔧 daysBetween');
  bot.write(2, 'Hi');
  await becomes(() => bot.texts(2), ['Hello.']);
});

it('takes the tools away in the last step', async () => {
  const bot = await run(...Array(4).fill(calls('daysBetween', february)), says('29.'));
  bot.write(1, 'How long?');
  await becomes(() => bot.texts(1), ['29.']);
  expect(bot.asked().map(({ tool_choice }) => tool_choice)).toEqual(['auto', 'auto', 'auto', 'auto', 'none']);
});

it('ignores bots, apologises for a failure, and logs no key', async () => {
  const bot = await run(keyRefused);
  bot.write(2, 'Beep', { from: { id: 2, is_bot: true } });
  bot.write(1, 'Hi');
  await becomes(() => bot.texts(1), [APOLOGY]);
  expect(bot.asked()).toHaveLength(1);
  expect(bot.log()).toEqual([expect.stringContaining('No such key: [hidden]')]);
});

it('shows no reasoning, control token or silent reply', async () => {
  const bot = await run(says('NO_REPLY'), says(THINKS_ALOUD));
  bot.write(2, 'Thanks');
  await becomes(() => bot.asked().length, 1);
  bot.write(1, 'Hi');
  await becomes(() => bot.texts(1), ['Hi']);
  expect(await bot.terminate()).toBe(0);
  expect(leaks(bot.fake)).toEqual([]);
});

it('answers questions in turn, each with the answers before it', async () => {
  const bot = await run(calls('daysBetween', february), says('29.'), says('Yes.'));
  bot.write(1, 'How long?');
  bot.write(1, 'Sure?');
  await becomes(() => bot.texts(1), ['29.', 'Yes.']);
  expect(bot.asked()[2].messages.map(({ content }) => content)).toEqual(['How long?', '29.', 'Sure?']);
});
