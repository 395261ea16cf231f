import { interval, map, take, VirtualTimeScheduler } from 'rxjs';
import { expect, it } from 'vitest';
import { createBudget, defineChannel, markdown, sendTo, toDraftUpdates } from '../../index.js';
import { draft, marbles, message } from '../support/marbles.js';

it(
  'draws no draft after the first until ready emits, and holds no message up',
  marbles((m) => {
    const values = { a: 'A', b: 'b', c: 'c', d: 'd', X: draft('A'), Y: draft('Abc'), M: message('Abcd') };
    const updates = m
      .cold('a-b--c--d---|', values)
      .pipe(toDraftUpdates(markdown, { throttleMs: 1, ready: m.hot('------r') }));
    m.expect(updates).toBeObservable('X-----Y-----(M|)', values);
  }),
);

/** Replies that write a number every 100 ms for a minute, under one rate of which previews may use a call in 4.5 s. */
function play(replies, budget) {
  const clock = new VirtualTimeScheduler();
  const [drawn, lags] = [[], []];
  const channel = defineChannel({
    id: 'counted',
    textChunkLimit: 9000,
    livePreview: true,
    render: (text) => (drawn.push(text), { text }),
  });
  const show = ({ text }) => (lags.push(clock.now() - 100 * Number(/\d+(?=\D*$)/.exec(text)[0])), [{ id: '1' }]);
  const rates = () => [{ key: 'chat', calls: 20, perMs: 60_000 }];
  const chat = {
    channel,
    chat: 'private',
    rates,
    send: show,
    editing: { edit: (_, content) => show(content), remove: () => [] },
  };
  const model = interval(100, clock).pipe(
    take(600),
    map((n) => `word${n + 1} `),
  );
  for (let n = 0; n < replies; n += 1) model.pipe(sendTo(chat, { budget }, clock)).subscribe();
  clock.flush();
  return { draws: drawn.length, calls: lags.length, longestLag: Math.max(...lags.slice(replies, -replies)) };
}

it('draws one draft for each that a rate limit lets through, with the newest text', () => {
  const { draws, calls, longestLag } = play(1, createBudget());
  expect(calls).toBeGreaterThanOrEqual(14);
  expect(draws).toBeLessThanOrEqual(calls + 3);
  expect(longestLag).toBeLessThanOrEqual(1000);
});

it.for([
  ['replies queue for one rate', 3, createBudget()],
  ['the budget cannot tell the wait', 1, { ...createBudget(), optionalWaitMs: undefined }],
] as const)('draws at most two, and sends the newest, if %s', ([, replies, budget]) => {
  const { draws, calls, longestLag } = play(replies, budget);
  expect(draws).toBeLessThanOrEqual(2 * calls + 3 * replies);
  expect(longestLag).toBeLessThanOrEqual(1000);
});
