import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished, vi } from 'vitest';
import { LARGE, SUBJECTS } from './subjects.js';

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
/** Far longer than a start-up takes, and shorter than the rate limit. */
const PATIENCE_MS = 40_000;
const RATE_LIMIT_MS = 60_000;
/** The bot's time to wrap up, and the most that a cancelled reply may take. */
const DEADLINE_MS = 200 + 5000;

async function setUp(name: string, variant: string) {
  const platform = SUBJECTS.find((subject) => subject.name === name)!.create();
  const { fake } = platform;
  const wire = await fake.listen();
  const folder = mkdtempSync(join(tmpdir(), 'rxjs-reply-'));
  onTestFinished(() => wire.close());
  onTestFinished(() => rmSync(folder, { recursive: true }));

  function start(answer: string) {
    const args = ['--import', 'tsx', path('restartedBot.ts'), name, variant, wire.url, join(folder, 'ids'), answer];
    const env = { ...process.env, TSX_TSCONFIG_PATH: path('../../docs/examples/tsconfig.json') };
    const bot = execFile(process.execPath, args, { env, timeout: PATIENCE_MS, killSignal: 'SIGKILL' });
    onTestFinished(() => void bot.kill('SIGKILL'));
    const printed = { events: '', log: '' };
    bot.stdout!.on('data', (text) => (printed.events += text));
    bot.stderr!.on('data', (text) => (printed.log += text));
    return {
      kill: (signal: NodeJS.Signals) => bot.kill(signal),
      tells: (event: string) => vi.waitUntil(() => printed.events.includes(event), PATIENCE_MS),
      exit: once(bot, 'close').then(([code]) => ({ code, log: printed.log })),
    };
  }
  const shown = () =>
    platform.read(variant, 0).map(({ id, content, streaming = false }) => ({ id, text: content.text, streaming }));
  return { fake, start, shown };
}

// A process takes a second to start, so `npm test` tries the first of each list.
const some = <T>(cases: T[]) => (LARGE ? cases : cases.slice(0, 1));

it.for(some(['telegram', 'discord', 'slack', 'whatsapp']))(
  'a bot on %s that gets SIGTERM in a long rate limit exits by its deadline, and reports what is missing',
  async (name) => {
    const { fake, start, shown } = await setUp(name, 'private');
    fake.injectAlways(() => ({ kind: 'throttle', ms: RATE_LIMIT_MS }));
    const bot = start('Hello.');
    await bot.tells('rate-limit');
    const since = Date.now();
    bot.kill('SIGTERM');
    expect(await bot.exit).toEqual({
      code: 0,
      log: expect.stringMatching(/^Shutdown cut .*: 0 of 6 characters delivered/),
    });
    expect(Date.now() - since).toBeLessThan(DEADLINE_MS);
    expect(shown()).toEqual([]);
  },
);

it.for(
  some([
    ['telegram', 'group'],
    ['discord', 'group'],
    ['discord', 'interaction'],
    ['slack', 'group'],
    ['slack', 'native'],
  ]),
)('a bot on %s (%s) that is killed in mid-reply mends the message after a restart', async ([name, variant]) => {
  const { start, shown } = await setUp(name!, variant!);
  const killed = start('Once upon a time there ');
  await killed.tells('preview');
  killed.kill('SIGKILL');
  await killed.exit;
  const [half] = shown();
  expect(half!.text).toMatch(/^Once upon/);

  expect(await start('The whole story.').exit).toEqual({ code: 0, log: '' });
  // A stream that is still open takes no edit, so it gives way to a new message.
  const id = half!.streaming ? expect.any(String) : half!.id;
  expect(shown()).toEqual([{ id, text: 'The whole story.', streaming: false }]);
});
