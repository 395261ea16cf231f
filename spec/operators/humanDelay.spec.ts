import { concat, map, of, range, throwError, timeInterval, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { humanDelay } from '../../operators/humanDelay.js';
import type { HumanDelayOptions } from '../../operators/humanDelay.js';
import { collect, expectMarbles, marbles, message } from '../support/marbles.js';
import { refusalCases, stockCases } from './stockCases.js';

const fourFrames = { mode: 'custom', minMs: 4, maxMs: 4 } as const;

/** The gap before each of `values`, when they all wait behind a first one. */
function gaps(options: HumanDelayOptions, ...values: unknown[]) {
  const paced = of('first', ...values).pipe(
    humanDelay(options),
    timeInterval(),
    map(({ interval }) => interval),
  );
  return collect(paced).values.slice(1);
}

function leastMiddleAndMost(options: HumanDelayOptions) {
  const draws = [0, 0.5, 1];
  return gaps({ ...options, random: () => draws.shift()! }, 'a', 'b', 'c');
}

describe('humanDelay', () => {
  stockCases(humanDelay(), ['a', 'b', 'c'], ['a', 'b', 'c']);

  it('passes the first value at once, and completes without a pause', () =>
    expectMarbles(humanDelay(fourFrames), {
      source: '-a|',
      result: '-a|',
    }));

  it('keeps a gap between later values, in order', () =>
    expectMarbles(humanDelay(fourFrames), {
      source: '-abc--------|',
      result: '-a---b---c--|',
    }));

  it('counts the wait for the source towards the gap', () =>
    expectMarbles(humanDelay(fourFrames), {
      source: '-a--b-------c-d---|',
      result: '-a---b------c---d-|',
    }));

  it('completes with the last value that waits', () =>
    expectMarbles(humanDelay(fourFrames), {
      source: '-abc|',
      result: '-a---b---(c|)',
    }));

  it('stops pausing on an error, and loses no value', () =>
    expectMarbles(humanDelay(fourFrames), {
      source: '-abcd--#',
      result: '-a---b-(cd#)',
    }));

  it(
    'drops the values that wait when unsubscribed',
    marbles((m) => {
      const source = m.cold('-abc------|');
      const lifetime = '     ^------!';
      const expected = '     -a---b--';
      m.expect(source.pipe(humanDelay(fourFrames)), lifetime).toBeObservable(expected);
    }),
  );

  it('hands on a long backlog before an error', () => {
    const { values, error } = collect(
      concat(
        range(20_000),
        throwError(() => 'failed'),
      ).pipe(humanDelay()),
    );
    expect([values.length, error]).toEqual([20_000, 'failed']);
  });

  it('paces a long backlog', () => {
    const { values, completed } = collect(range(5000).pipe(humanDelay()));
    expect([values.length, completed]).toEqual([5000, true]);
  });

  it('takes its time from the scheduler it is given', () => {
    const scheduler = new VirtualTimeScheduler();
    const times: number[] = [];
    of('a', 'b', 'c')
      .pipe(humanDelay(fourFrames, scheduler))
      .subscribe(() => times.push(scheduler.now()));
    scheduler.flush();
    expect(times).toEqual([0, 4, 8]);
  });

  describe('options', () => {
    it.for<[HumanDelayOptions, number[]]>([
      [{}, [800, 1650, 2500]],
      [{ mode: undefined, minMs: undefined, maxMs: undefined }, [800, 1650, 2500]],
      [{ mode: 'natural' }, [800, 1650, 2500]],
      [{ mode: 'custom', minMs: 100, maxMs: 300 }, [100, 200, 300]],
      [{ minMs: 100, maxMs: 300 }, [100, 200, 300]],
      [{ maxMs: 500 }, [500, 500, 500]],
      [{ minMs: 3000 }, [3000, 3000, 3000]],
      [{ maxMs: 0 }, [0, 0, 0]],
    ])('draws the gaps of %o from %o', ([options, expected]) => {
      expect(leastMiddleAndMost(options)).toEqual(expected);
    });

    it('in typing mode, goes by the length of the value about to leave', () => {
      expect(gaps({ mode: 'typing' }, 'x'.repeat(50), message('x'.repeat(100)))).toEqual([1500, 3000]);
    });

    it('in typing mode, keeps the gap within bounds', () => {
      const values = ['Hi', 'x'.repeat(4000)];
      expect(gaps({ mode: 'typing' }, ...values)).toEqual([800, 6000]);
      expect(gaps({ mode: 'typing', minMs: 0, maxMs: 1000 }, ...values)).toEqual([60, 1000]);
    });

    it('in typing mode, gives a value without text the shortest gap', () => {
      expect(gaps({ mode: 'typing' }, null, 7, { text: 7 })).toEqual([800, 800, 800]);
    });

    it.for([NaN, -1, 2])('fails when random gives %d', (draw) => {
      const { error } = collect(of('a', 'b').pipe(humanDelay({ random: () => draw })));
      expect(String(error)).toMatch(/random must be a number from 0 to 1/);
    });

    refusalCases(humanDelay, [
      [{ mode: 'slow' }, 'mode'],
      [{ mode: 'natural', maxMs: 100 }, 'mode'],
      [{ minMs: -1 }, 'minMs'],
      [{ minMs: '5' }, 'minMs'],
      [{ minMs: 200, maxMs: 100 }, 'minMs'],
      [{ maxMs: NaN }, 'maxMs'],
      [{ maxMs: Infinity }, 'maxMs'],
      [{ random: 0.5 }, 'random'],
    ]);
  });
});
