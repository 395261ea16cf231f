// Runs bot.mjs in the given folder, with Telegram and the model on loopback, and prints the answer that the chat gets.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { fakeTelegram, QUESTION, TOKEN } from '../fakes/telegram.js';

const USER = 7;
const EVENTS = [
  { type: 'response.created', response: {} },
  ...['It is **4', '*5** cubes.'].map((delta) => ({ type: 'response.output_text.delta', delta })),
  { type: 'response.completed', response: { status: 'completed', output: [] } },
];

const model = createServer((_, response) => {
  response.setHeader('content-type', 'text/event-stream');
  response.end(EVENTS.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}).listen(0, '127.0.0.1');
await once(model, 'listening');

const message = { message_id: QUESTION, date: 1, chat: { id: USER, type: 'private' }, text: 'How many?' };
const updates = [{ update_id: 1, message }];
const { fake } = fakeTelegram();
const answer = (result) => ({ kind: 'answer', response: { body: { ok: true, result } } });
fake.injectAlways(({ path }) => {
  if (path.endsWith('/getMe')) return answer({ id: 4242, is_bot: true, username: 'example_bot' });
  if (path.endsWith('/getUpdates')) return updates.length > 0 ? answer(updates.splice(0)) : { kind: 'hang' };
  return path.endsWith('/deleteWebhook') ? answer(true) : undefined;
});
const wire = await fake.listen();

const bot = spawn(process.execPath, ['--import', import.meta.resolve('./toLoopback.mjs'), 'bot.mjs'], {
  cwd: process.argv[2],
  stdio: 'inherit',
  env: {
    FAKE_TELEGRAM: wire.url,
    TELEGRAM_BOT_TOKEN: TOKEN,
    OPENAI_API_KEY: 'model-secret',
    OPENAI_BASE_URL: `http://127.0.0.1:${model.address().port}`,
  },
});
const sent = () => fake.callsTo(/sendMessage$/);
for (let waited = 0; sent().length === 0 && bot.exitCode === null && waited < 30_000; waited += 50) await sleep(50);
bot.kill();
for (const { body } of sent()) console.log(body.text);
process.exit();
