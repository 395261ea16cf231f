import { from, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { failOnStall } from '../../index.js';
import { StallError } from '../../lib/reply/stallError.js';
import { events, marbles } from '../support/marbles.js';

const values = { ...events, a: 'a', b: 'b' };
const MODEL = 'The model was silent for 4 ms while no tool ran. If it needs longer, raise stallMs.';
const TOOL = 'A tool was silent for 9 ms. If it needs longer, raise toolStallMs.';

describe('failOnStall', () => {
  it.for([
    ['fails a model that never begins', '-', '----#'],
    ['counts from the last event', '-a--b--r', '-a--b--r---#'],
    ['waits for a tool', '-s-m------f', '-s-m------f---#'],
    ['takes a new response for the end of the tools', '-sm------a', '-sm------a---#'],
    ['forgets the tools of a failed attempt', '-sv', '-sv---#'],
    ['passes completion on', '-a--|', '-a--|'],
  ] as const)('%s', ([, source, result]) =>
    marbles((m) => {
      m.expect(m.cold(source, values).pipe(failOnStall(4))).toBeObservable(result, values, new StallError(MODEL));
    })(),
  );

  it.for([
    ['fails a tool that is silent for longer', '-s', '-s--------#'],
    ['counts from the last event while it runs', '-s-----m', '-s-----m--------#'],
  ] as const)('%s', ([, source, result]) =>
    marbles((m) => {
      const checked = m.cold(source, values).pipe(failOnStall({ stallMs: 4, toolStallMs: 9 }));
      m.expect(checked).toBeObservable(result, values, new StallError(TOOL));
    })(),
  );

  it.for([
    [4, '1ms s 3599999ms #'],
    [{ stallMs: 4, toolStallMs: Infinity }, '-s'],
  ] as const)('gives a tool an hour by default (%j)', ([limits, result]) =>
    marbles((m) => {
      const error = new StallError(TOOL.replace('9', '3600000'));
      m.expect(m.cold('-s', values).pipe(failOnStall(limits))).toBeObservable(result, values, error);
    })(),
  );

  it(
    'waits for ever with Infinity',
    marbles((m) => m.expect(m.cold('-a-').pipe(failOnStall(Infinity))).toBeObservable('-a-')),
  );

  it('sets one timer for many tokens, and leaves none', () => {
    const scheduler = new VirtualTimeScheduler();
    const schedule = vi.spyOn(scheduler, 'schedule');
    from('many tokens').pipe(failOnStall(4, scheduler)).subscribe();
    expect(schedule).toHaveBeenCalledOnce();
    expect(scheduler.actions).toEqual([]);
  });
});
