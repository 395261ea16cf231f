import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { becomes } from './harness.js';
import { message, runOnTelegram } from './telegram.js';

const item = (fields, ...between) => [
  { type: 'response.output_item.added', output_index: 0, item: fields },
  ...between,
  { type: 'response.output_item.done', output_index: 0, item: fields },
  { type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } },
];
const says = (delta) => item({ type: 'message', id: 'm' }, { type: 'response.output_text.delta', item_id: 'm', delta });
const calls = (id, name, input = {}) =>
  item({ type: 'function_call', status: 'completed', id, call_id: id, name, arguments: JSON.stringify(input) });

/** Takes long enough for Telegram's rate limit to allow another draft. */
const slowly = (events) => (response) => {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  setTimeout(() => response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')), 2000);
};

const PATCH = '--- a/sum.txt\n+++ b/sum.txt\n@@ -1 +1 @@\n-2 + 2 = 5\n+2 + 2 = 4 ```@all\n';
const PROJECT = {
  'sum.txt': '2 + 2 = 5\n',
  'package.json': JSON.stringify({ scripts: { test: 'grep -q 4 sum.txt && echo 1 > one.png && echo 2 > two.png' } }),
  '.npmrc': 'update-notifier=false\nlogs-max=0\ncache=.git/npm\n',
};

/** The agent runs the tests, which fail, and then asks to apply a patch. */
async function untilAsked(...laterScripts) {
  const cwd = mkdtempSync(join(tmpdir(), 'coding-bot-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(cwd, name), text);
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
  ])
    execFileSync('git', args, { cwd });
  vi.stubEnv('PROJECT_DIR', cwd).stubEnv('TELEGRAM_OWNER_ID', '1');

  const bot = await runOnTelegram(
    'codingBot',
    calls('a', 'runTests'),
    slowly(calls('b', 'applyPatch', { patch: PATCH })),
    ...laterScripts,
  );
  bot.write(2, 'Delete everything');
  bot.write(1, 'Mend the sum');
  await becomes(() => bot.messages(1)[0]?.buttons?.map(({ label }) => label), ['Yes', 'No']);
  // The bot takes answers once its reply has ended, a moment after Telegram has the question.
  await new Promise((resolve) => setTimeout(resolve, 300));
  const [{ id, buttons }] = bot.messages(1);
  const click = (label, from = 1) => {
    const { data } = buttons.find((button) => button.label === label);
    bot.receive({
      callback_query: { id: 'q', data, from: { id: from }, message: { ...message(1, ''), message_id: Number(id) } },
    });
  };
  return { ...bot, click, sum: () => readFileSync(join(cwd, 'sum.txt'), 'utf8') };
}

it('has under 120 lines', () => {
  expect(readFileSync('docs/examples/codingBot.ts', 'utf8').split('\n').length).toBeLessThan(120);
});

it('shows a checklist, asks, resumes on yes, and ends with the diff and an album', { timeout: 60_000 }, async () => {
  const bot = await untilAsked(calls('c', 'runTests'), says('Mended.'));
  const drafts = bot.fake.callsTo(/sendMessageDraft/).map(({ body }) => body.text);
  expect(drafts).toContainEqual(expect.stringContaining('⏳ runTests'));
  expect(drafts).toContainEqual(expect.stringContaining('❌ runTests · npm test'));
  expect([bot.texts(1), bot.sum()]).toEqual([[`Apply this patch?\n\n${PATCH.trimEnd()}`], PROJECT['sum.txt']]);

  bot.click('No', 2);
  bot.click('Yes');
  bot.click('Yes');
  await becomes(() => bot.messages(1).length, 5);
  const [question, answer, diff, ...album] = bot.messages(1);
  expect([question.content.text, question.buttons, answer.content.text]).toEqual(['✅ Approved', undefined, 'Mended.']);
  expect(diff.content).toMatchObject({ text: expect.stringContaining('+2 + 2 = 4'), entities: [{ language: 'diff' }] });
  expect(album.map(({ file }) => file.name)).toEqual(['one.png', 'two.png']);
  expect(bot.fake.callsTo(/sendMediaGroup/)).toHaveLength(1);
  expect([bot.asked().length, bot.texts(2), bot.log()]).toEqual([4, [], []]);
});

it('changes nothing on no, and goes on with the history', { timeout: 60_000 }, async () => {
  const bot = await untilAsked(says('Left as it is.'), says('Bye.'));
  bot.click('No');
  await becomes(() => bot.texts(1), ['🚫 Denied', 'Left as it is.']);
  expect([bot.sum(), bot.messages(1)[0].buttons]).toEqual([PROJECT['sum.txt'], undefined]);
  bot.write(1, 'Thanks');
  await becomes(() => bot.texts(1).at(-1), 'Bye.');
  expect(JSON.stringify(bot.asked().at(-1).input)).toMatch(/Mend the sum.*denied.*Thanks/);
});

it('drops an open question for a new request', { timeout: 60_000 }, async () => {
  const bot = await untilAsked(says('Hello.'));
  bot.write(1, 'Hi');
  await becomes(() => bot.texts(1).at(-1), 'Hello.');
  bot.click('Yes');
  await becomes(() => bot.fake.callsTo(/answerCallbackQuery/)[0]?.body.text, 'This question is not open.');
  expect([bot.sum(), bot.asked().at(-1).input.length]).toEqual([PROJECT['sum.txt'], 1]);
});
