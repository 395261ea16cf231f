import { concat, EMPTY, map, NEVER, tap, throwError, timer } from 'rxjs';
import { expect, it } from 'vitest';
import type { TurnNews, Turns } from '../../../index.js';
import { play, type Scene } from './play.js';

/** Other processes that say each word after its time, and how a reply joined them and left. */
function others(...words: [ms: number, word: TurnNews][]) {
  const log: string[] = [];
  const turns: Turns = {
    join: (conversation, { interrupts, scheduler }) =>
      concat(...words.map(([ms, word]) => timer(ms, scheduler).pipe(map(() => word))), NEVER).pipe(
        tap({
          subscribe: () => log.push(`${interrupts ? 'interrupt' : 'join'} ${conversation}`),
          unsubscribe: () => log.push(`leave ${scheduler.now()}`),
        }),
      ),
  };
  return { turns, log };
}

const here = (options: Scene['options']): Scene => ({ options, transport: { conversation: 'chat' } });

it.for([
  ['allow', 0, ['join chat', 'leave 10']],
  ['wait', 30, ['join chat', 'leave 40']],
  ['interrupt', 30, ['interrupt chat', 'leave 40']],
] as const)('%s opens its source at %i ms, and keeps its place until it has settled', ([overlap, at, expected]) => {
  const { turns, log } = others([30, 'first']);
  expect(play('A 9ms |', here({ overlap, turns })).sourceOpenedAt).toBe(at);
  expect(log).toEqual(expected);
});

it('is interrupted from another process, while it runs or waits', () => {
  const running = play('A 99ms B|', here({ overlap: 'wait', turns: others([0, 'first'], [50, 'interrupted']).turns }));
  expect(running).toMatchObject({ receipts: ['#1 a'], settled: { at: 50, stopped: true } });
  const waiting = play('A|', here({ overlap: 'wait', turns: others([50, 'interrupted']).turns }));
  expect(waiting).toMatchObject({ sourceOpenedAt: NaN, ending: '50 complete', settled: { at: 50, stopped: true } });
});

it.for([
  ['completes', () => EMPTY, []],
  ['fails', () => throwError(() => new Error('No.')), ['turns-local']],
  ['throws', () => JSON.parse('{'), ['turns-local']],
] as const)('goes on within this process when turns %s', ([, join, notes]) => {
  expect(play('A|', here({ overlap: 'wait', turns: { join } }))).toMatchObject({ receipts: ['#1 a'], notes });
});

it.for([{}, [[]], 'redis://bot:hunter2@redis.invalid'])('refuses %j as turns, and does not show it', (turns: any) => {
  expect(() => play('A|', here({ turns }))).toThrow(/^turns must be what redisTurns(?!.*hunter2)/);
});
