import { expect, it, vi } from 'vitest';
import { SILENCE } from '../lib/sources/provider.js';
import { APOLOGY, becomes, keyRefused, leaks, THINKS_ALOUD } from './harness.js';
import { message, runOnTelegram } from './telegram.js';

const run = (...scripts) => runOnTelegram('agentBot', ...scripts);

const item = (item, ...between) => [
  { type: 'response.output_item.added', output_index: 0, item },
  ...between,
  { type: 'response.output_item.done', output_index: 0, item },
];
const text = (delta, ...more) =>
  item({ type: 'message', id: 'm' }, { type: 'response.output_text.delta', item_id: 'm', delta }, ...more);
const END = { type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } };
const says = (...parts) => [...text(...parts), END];
const search = item({ type: 'web_search_call', id: 's', status: 'completed', action: { type: 'search', query: 'q' } });
const share = (rows) => {
  const call = { id: 'f', call_id: 'c', name: 'shareFigures', arguments: JSON.stringify({ rows }) };
  return [...text('Let me check.'), ...item({ type: 'function_call', status: 'completed', ...call }), END];
};
const citation = {
  type: 'response.output_text.annotation.added',
  annotation: {
    type: 'url_citation',
    url: 'https://example.com/rain',
    title: 'Rainfall',
    start_index: 0,
    end_index: 15,
  },
};
const RAIN = [
  { label: 'Bergen', value: 2400 },
  { label: 'Oslo, east', value: 800 },
];
const click = (bot, data, quoted?) =>
  bot.receive({
    callback_query: {
      id: 'q',
      data,
      from: { id: 1, is_bot: false },
      message: { ...message(1, 'A'), reply_to_message: quoted },
    },
  });

it('answers with a marked source, a chart, a CSV file, the list of sources and buttons', async () => {
  const bot = await run([...search, ...share(RAIN)], says('Bergen is wetter.', citation));
  bot.write(1, 'Where does it rain?');
  await becomes(
    () =>
      bot
        .messages(1)
        .at(-1)
        ?.buttons?.map(({ label }) => label),
    ['👍', '👎', 'Regenerate'],
  );
  const [answer, chart, csv, sources, ...rest] = bot.messages(1);
  expect(answer.content.text).toMatch(/^Bergen is wetter\. ?\[1\]$/);
  expect(Buffer.from(chart.file.bytes).toString()).toMatch(/width="600".*Bergen: 2400.*width="200".*Oslo, east: 800/s);
  expect(Buffer.from(csv.file.bytes).toString()).toBe('label,value\n"Bergen",2400\n"Oslo, east",800\n');
  expect(JSON.stringify(sources.content)).toMatch(/Rainfall.*example.com\/rain/);
  expect(rest).toEqual([]);
  expect(bot.messages(1).at(-1).quotes).toBe(message(1, '').message_id);
});

it.for(['=1+1', 'a<script>', 'a",=1'])('makes no file with the label %s', async (label) => {
  const bot = await run(share([{ label, value: 1 }]), says('Done.'));
  bot.write(1, 'Chart it');
  await becomes(() => bot.texts(1), ['Done.']);
  expect(await bot.terminate()).toBe(0);
  expect(bot.fake.callsTo(/sendDocument|sendPhoto/)).toEqual([]);
});

it('words its progress, and answers another chat meanwhile', async () => {
  const bot = await run([search[0], SILENCE], says('Hello.'));
  bot.write(1, 'Where?');
  await becomes(() => bot.draft(1)?.content.text, '🔎 Searching the web…');
  bot.write(2, 'Hi');
  await becomes(() => bot.texts(2), ['Hello.']);
});

it('answers the quoted question again, and logs feedback', async () => {
  const bot = await run(says('Bergen.'));
  click(bot, 'bad');
  click(bot, 'again');
  click(bot, 'again', message(1, 'Where?'));
  await becomes(() => bot.texts(1), ['Bergen.']);
  expect(bot.asked()).toMatchObject([{ input: [{ content: [{ text: 'Where?' }] }] }]);
  expect(vi.mocked(console.log)).toHaveBeenCalledWith(expect.stringContaining('rated bad'));
  await becomes(() => bot.fake.callsTo(/answerCallbackQuery/).length, 3);
});

it('takes the tools away in the last step', async () => {
  const bot = await run(...Array(4).fill(share([])), says('Bergen.'));
  bot.write(1, 'Where?');
  await becomes(() => bot.texts(1), ['Bergen.']);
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
  expect([bot.texts(2), leaks(bot.fake)]).toEqual([[], []]);
});

it('answers questions in turn, each with the answers before it', async () => {
  const bot = await run(share([]), says('Bergen.'), says('Yes.'));
  bot.write(1, 'Where?');
  bot.write(1, 'Sure?');
  await becomes(() => bot.texts(1), ['Bergen.', 'Yes.']);
  expect(bot.asked()[2].input.map(({ content }) => content[0]?.text ?? content)).toEqual([
    'Where?',
    'Bergen.',
    'Sure?',
  ]);
});
