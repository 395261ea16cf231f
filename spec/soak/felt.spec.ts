import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { allowedExcess, excessWait, feelReplies } from './felt.js';
import { SUBJECTS } from './subjects.js';

/** Enough to use up Matrix's burst. */
const CROWD = { atOnce: 12, replies: 12 };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe.for(SUBJECTS)('previews on $name', (subject) => {
  it.for(subject.variants)('add at most one call to the wait for the finished message in %s chats', async (variant) => {
    const previewed = await feelReplies(subject, variant, CROWD);
    const final = await feelReplies(subject, variant, CROWD, 'final');
    expect(excessWait(previewed, final)).toBeLessThanOrEqual(allowedExcess(subject, variant));
  });
});
