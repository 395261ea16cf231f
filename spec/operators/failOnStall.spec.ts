import { from, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { failOnStall } from '../../index.js';
import { StallError } from '../../lib/reply/stallError.js';
import { events, marbles } from '../support/marbles.js';

const values = { ...events, a: 'a', b: 'b' };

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
      m.expect(m.cold(source, values).pipe(failOnStall(4))).toBeObservable(result, values, new StallError(4));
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
