import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { startBot } from './runtime.js';

const names = Array.from({ length: 100 }, (_, index) => `reader${index}`);

describe('100 concurrent requests on workerd', () => {
  it.each([
    ['a chat each', 100, {}],
    ['ten chats', 10, {}],
    ['ten chats that take turns', 10, { overlap: 'wait' }],
  ])('are all answered in %s, with a clean log', async (_, chats, options) => {
    const { sent, ask, stop } = await startBot();
    const answers = await Promise.all(names.map((name, index) => ask({ name, chat: `chat${index % chats}`, options })));
    expect(await stop()).toBe('');
    expect(answers).toEqual(names.map((name) => ({ ids: [name], stopped: false })));
    expect(sent.map(({ text }) => text).toSorted()).toEqual(names.map((name) => `Reply to ${name}`).toSorted());
  });

  it('interrupt one another in ten chats, with a clean log', async () => {
    const { sent, ask, stop } = await startBot();
    const options = { overlap: 'interrupt' };
    const answers = await Promise.all(names.map((name, index) => ask({ name, chat: `chat${index % 10}`, options })));
    expect(await stop()).toBe('');
    expect(answers).toEqual(names.map(() => expect.objectContaining({ ids: expect.any(Array) })));
    expect(answers.flatMap(({ ids }) => ids).length).toBe(sent.length);
    // The last of each chat is never interrupted.
    expect(sent.length).toBeGreaterThanOrEqual(10);
    expect(sent.length).toBeLessThan(names.length);
  });

  it('follow the cancelled replies of ten chats, with a clean log', async () => {
    const { sent, ask, stop } = await startBot();
    const isCancelled = (index: number) => index % 20 < 10;
    const answers = await Promise.all(
      names.map(async (name, index) => {
        await setTimeout(index * 5);
        return ask({ name, chat: `chat${index % 10}`, cancelAfterMs: isCancelled(index) ? 10 : undefined });
      }),
    );
    expect(await stop()).toBe('');
    expect(answers).toEqual(
      names.map((name, index) => (isCancelled(index) ? { ids: [], stopped: true } : { ids: [name], stopped: false })),
    );
    expect(sent).toHaveLength(50);
  });
});
