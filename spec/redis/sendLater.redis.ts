import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Queue } from 'bullmq';
import { expect, it, onTestFinished } from 'vitest';
import { refusal, subject } from '../fakes/telegram.js';
import { HOST } from './clients.js';
import { startRedis } from './server.js';

const WHOLE = [
  { content: { text: 'First.' } },
  { content: { text: 'Second, in bold.', entities: [{ type: 'bold', offset: 11, length: 4 }] } },
  { file: { name: 'bytes.bin', bytes: Uint8Array.from({ length: 256 }, (_, byte) => byte) } },
  { content: { text: 'Last.' } },
];
const SENDS = /send(?:Message|Document)$/;
const REFUSED = { kind: 'answer', response: refusal(403, 'Forbidden: bot was blocked by the user') } as const;

async function setUp() {
  const { port } = await startRedis();
  const telegram = subject.create();
  const { fake } = telegram;
  const wire = await fake.listen();
  const queue = new Queue('undelivered', { connection: { host: HOST, port } });
  onTestFinished(() => wire.close());
  onTestFinished(() => queue.close());

  function startBot(answers: boolean) {
    const tsconfig = fileURLToPath(new URL('../../docs/examples/tsconfig.json', import.meta.url));
    const bot = fork(new URL('queueingBot.ts', import.meta.url), [JSON.stringify({ url: wire.url, port, answers })], {
      execArgv: ['--import', 'tsx'],
      env: { ...process.env, TSX_TSCONFIG_PATH: tsconfig },
    });
    onTestFinished(() => void bot.kill('SIGKILL'));
    return async function shutDown() {
      bot.kill('SIGTERM');
      expect(await once(bot, 'exit')).toEqual([0, null]);
    };
  }
  return { fake, queue, startBot, shown: () => telegram.read('private', 0) };
}

it('sends what a shutdown left undelivered after the restart, bytes and formatting included', async () => {
  const { fake, queue, startBot, shown } = await setUp();
  fake.inject(SENDS, undefined, { kind: 'throttle', ms: 600_000 });
  const shutDown = startBot(true);
  await expect.poll(() => fake.callsTo(SENDS)).toHaveLength(2);
  await shutDown();
  expect(shown()).toMatchObject(WHOLE.slice(0, 1));

  const shutDownAgain = startBot(false);
  await expect.poll(shown).toMatchObject(WHOLE);
  await shutDownAgain();
  expect(await queue.getJobs()).toEqual([]);
});

it('sends the rest of a failed reply, and repeats nothing when its job fails halfway', async () => {
  const { fake, startBot, shown } = await setUp();
  fake.inject(SENDS, undefined, REFUSED, undefined, undefined, REFUSED);
  const shutDown = startBot(true);
  await expect.poll(shown).toMatchObject(WHOLE);
  await shutDown();
  expect(fake.callsTo(SENDS)).toHaveLength(WHOLE.length + 2);
});
