import { describe, expect, it } from 'vitest';
import { startBot } from './runtime.js';

const names = Array.from({ length: 100 }, (_, index) => `reader${index}`);

describe('100 concurrent requests on workerd', () => {
  it.each([
    ['a chat each', 100, {}],
    ['ten chats', 10, {}],
  ])('are all answered in %s, with a clean log', async (_, chats, options) => {
    const { sent, ask, stop } = await startBot();
    const answers = await Promise.all(names.map((name, index) => ask({ name, chat: `chat${index % chats}`, options })));
    expect(await stop()).toBe('');
    expect(answers).toEqual(names.map((name) => ({ ids: [name], stopped: false })));
    expect(sent.map(({ text }) => text).toSorted()).toEqual(names.map((name) => `Reply to ${name}`).toSorted());
  });
});
