import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { excessWait, feelReplies } from './felt.js';
import { SUBJECTS } from './subjects.js';

const CROWD = { atOnce: 6, replies: 6 };

/** Where the rule is missed, and by how many milliseconds at most. */
const MISSES: Record<string, number> = {
  // A stream takes one call a second, its last included.
  'teams, personal': 1000,
};

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe.for(SUBJECTS)('previews on $name', (subject) => {
  it.for(subject.variants)('add at most one call to the wait for the finished message in %s chats', async (variant) => {
    const previewed = await feelReplies(subject, variant, CROWD);
    const final = await feelReplies(subject, variant, CROWD, 'final');
    expect(excessWait(previewed, final)).toBeLessThanOrEqual(MISSES[`${subject.name}, ${variant}`] ?? 0);
  });
});
