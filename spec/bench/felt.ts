// npm run bench:felt: what a reader feels. It runs in Vitest, for its fake timers.
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { allowedExcess, excessWait, feelReplies, LENGTHS, START_WITHIN_MS } from '../soak/felt.js';
import type { Felt } from '../soak/felt.js';
import { LATENCY_MS } from '../soak/round.js';
import { SUBJECTS } from '../soak/subjects.js';
import { median } from './measure.js';
import { figure, openTable } from './report.js';

const AT_ONCE = [1, 20, 200];
const LEAST_REPLIES = 10;

const chats = SUBJECTS.flatMap((subject) =>
  subject.variants.map((variant) => ({ name: `${subject.name}, ${variant}`, subject, variant })),
);

const row = openTable(
  `Seconds on virtual time, as median / worst. The real transports talk to fakes with each platform's rates, and a request
takes ${LATENCY_MS} ms. Replies of ${figure(LENGTHS.least)} to ${figure(LENGTHS.most)} characters come at 50 tokens a second, and start within ${START_WITHIN_MS / 1000} s in different chats of one
bot. "Wait" is from the last token to the whole text. "Excess" is the most that previews add to it beyond one call, and
must be 0, but in Teams' personal chats: a stream there takes one call a second, its last included, so 1 s is allowed.
"Resent" replies came as a second message, after which the preview was removed. Choose rows with -t <pattern>.`,
  chats.map(({ name }) => name),
  [
    'Chat',
    'At once',
    ...['First text', 'Longest still', 'Wait', 'Final: first', 'Final: wait'].map((title) => title.padStart(15)),
    'Excess',
    'Resent',
  ],
);

const seconds = (ms: number): string => (ms / 1000).toFixed(ms < 10_000 ? 2 : 0);

function spread(all: readonly Felt[], key: keyof Felt): string {
  const values = all.map((felt) => felt[key]);
  return `${seconds(median(values))} / ${seconds(Math.max(...values))}`;
}

beforeAll(() => void vi.useFakeTimers());
afterAll(() => void vi.useRealTimers());

for (const { name, subject, variant } of chats) {
  it.for(AT_ONCE)(`${name}, %i at once`, async (atOnce) => {
    const crowd = { atOnce, replies: LEAST_REPLIES };
    const usual = await feelReplies(subject, variant, crowd);
    const final = await feelReplies(subject, variant, crowd, 'final');
    const excess = excessWait(usual, final);
    const cells = [spread(usual, 'first'), spread(usual, 'still'), spread(usual, 'wait')];
    const resent = `${usual.filter(({ wasResent }) => wasResent).length} of ${usual.length}`;
    row(name, atOnce, ...cells, spread(final, 'first'), spread(final, 'wait'), seconds(excess), resent);
    expect(excess).toBeLessThanOrEqual(allowedExcess(subject, variant));
  });
}
