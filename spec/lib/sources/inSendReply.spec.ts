import { inspect } from 'node:util';
import { throwError } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { markdown, sendReply } from '../../../index.js';

const chat = { channel: markdown, chat: 'private', send: async () => ({ id: '1' }) };

describe('a source given to sendReply', () => {
  it('is closed by a stop while it is silent', async () => {
    const stop = new AbortController();
    let isClosed = false;
    const stream = new ReadableStream(
      { pull: () => stop.abort(), cancel: () => void (isClosed = true) },
      { highWaterMark: 0 },
    );
    const { stopped } = await sendReply(stream, chat, { signal: stop.signal });
    expect([stopped, isClosed]).toEqual([true, true]);
  });

  it('has its error as the cause, unless that holds a secret', async () => {
    const failWith = (error) =>
      sendReply(
        throwError(() => error),
        chat,
      ).catch((failure) => failure);
    const clean = new Error('Overloaded');
    expect((await failWith(clean)).cause).toBe(clean);
    const leaky = Object.assign(new Error('Refused sk-abcdefgh1234'), { headers: { 'x-api-key': 'c0ffee00' } });
    expect(inspect(await failWith(leaky), { depth: null })).not.toMatch(/sk-abc|c0ffee00/);
  });
});
