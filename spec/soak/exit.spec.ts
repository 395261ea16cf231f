import { execFile } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Fault, Subject } from '../fakes/fake.js';
import { LARGE, SUBJECTS } from './subjects.js';

const BOT = fileURLToPath(new URL('oneReply.ts', import.meta.url));
/** Far longer than a start-up takes, and far shorter than the wait that a leftover timer would sit out. */
const PATIENCE_MS = 40_000;

/** What the bot printed. It rejects if the bot had to be killed. */
async function runBot(subject: Subject, ending: string, fault?: Fault) {
  const { fake } = subject.create();
  fake.injectAlways(() => fault);
  const wire = await fake.listen();
  onTestFinished(() => wire.close());
  const args = ['--import', 'tsx', BOT, subject.name, wire.url, ending];
  const bot = promisify(execFile)(process.execPath, args, { timeout: PATIENCE_MS });
  if (ending === 'cancelled') {
    await vi.waitUntil(() => fake.calls.length > 0, PATIENCE_MS);
    // Lets the answer reach the SDK, so that any sleep of its own has begun.
    await setTimeout(200);
    bot.child.stdin!.end();
  }
  return (await bot).stdout.trim().split('\n').at(-1);
}

// A process takes a second to start, so `npm test` tries only the ending that leaves the most behind.
describe.for(SUBJECTS)('a bot on $name exits by itself', (subject) => {
  it('when a reply is cancelled during a long rate-limit wait', async () => {
    expect(await runBot(subject, 'cancelled', { kind: 'throttle', ms: 200_000 })).toBe('cancelled');
  });

  it.runIf(LARGE && !subject.callsInFlight)('when a reply is cancelled during a call that hangs', async () => {
    expect(await runBot(subject, 'cancelled', { kind: 'hang' })).toBe('cancelled');
  });

  it.runIf(LARGE)('when a reply completes', async () => {
    expect(await runBot(subject, 'completed')).toBe('completed');
  });

  it.runIf(LARGE)('when a reply fails', async () => {
    expect(await runBot(subject, 'failed', { kind: 'answer', response: FORBIDDEN })).toBe('failed');
  });
});

/** Every platform's client reads this as a refusal. */
const FORBIDDEN = {
  status: 403,
  body: { ok: false, error_code: 403, description: 'Forbidden', code: 50001, message: 'Missing Access' },
};
