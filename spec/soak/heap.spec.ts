import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';

const BOT = fileURLToPath(new URL('smallHeap.ts', import.meta.url));

async function run(job, mode) {
  const flags = ['--expose-gc', '--max-old-space-size=256', '--import', 'tsx'];
  return JSON.parse((await promisify(execFile)(process.execPath, [...flags, BOT, job, mode])).stdout);
}

describe.for(['draft', 'blocks', 'final'])('in a heap of 256 MB, in %s mode', { timeout: 120_000 }, (mode) => {
  it('an endless source fails, and what a hanging chat did not get is kept', async () =>
    expect(await run('hanging chat', mode)).toEqual({
      code: 'too-long',
      message: expect.stringContaining('More than 5,000 messages were waiting'),
      undelivered: 5001,
    }));

  it('an endless source fails, even if the chat takes everything at once', async () =>
    expect(await run('instant chat', mode)).toMatchObject({ message: expect.stringContaining('more than 50,000') }));

  it('ten replies of 999,000 newlines arrive, and their results hold little but their text', async () => {
    const { keptMb, whole } = await run('newlines', mode);
    expect(whole).toBe(10);
    expect(keptMb).toBeLessThan(20);
  });
});
