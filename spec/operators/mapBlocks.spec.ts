import { EMPTY, firstValueFrom, map, of, range, timer, toArray } from 'rxjs';
import { describe, expect, it } from 'vitest';
import type { Seam } from '../../lib/model/blocks.js';
import { mapBlocks } from '../../operators/mapBlocks.js';
import { block, collect, expectMarbles, lastBlock, marbles, texts } from '../support/marbles.js';
import { blockInputCases, stockCases } from './stockCases.js';

const inputs = { a: block('one'), b: block('two'), c: lastBlock('three') };
const outputs = { A: block('ONE'), B: block('TWO'), C: lastBlock('THREE') };
const values = { ...inputs, ...outputs };

const shout = (text: string) => text.toUpperCase();
const shoutAfter = (frames: number, text: string) => timer(frames).pipe(map(() => shout(text)));

describe('mapBlocks', () => {
  stockCases(mapBlocks(shout), Object.values(inputs), Object.values(outputs));
  blockInputCases(mapBlocks((text) => text));

  it('takes a string as the whole new text, at once', () =>
    expectMarbles(mapBlocks(shout), {
      source: '-a-b-c|',
      result: '-A-B-C|',
      values,
    }));

  it('changes one block at a time, and completes after the last', () =>
    expectMarbles(
      mapBlocks((text) => shoutAfter(3, text)),
      {
        source: '-a-b--------c|',
        result: '----A--B-------(C|)',
        values,
      },
    ));

  it('keeps the order when a later change is faster', () =>
    expectMarbles(
      mapBlocks((text, index) => shoutAfter(index === 0 ? 5 : 1, text)),
      {
        source: '-abc------|',
        result: '------ABC-|',
        values,
      },
    ));

  it('hands on the blocks it has received before a source error', () =>
    expectMarbles(
      mapBlocks((text) => shoutAfter(3, text)),
      {
        source: '-ab#',
        result: '----A--(B#)',
        values,
      },
    ));

  it(
    'fails at once when a change fails, and lets no block through unchanged',
    marbles((m) => {
      const source = m.cold('-abc----|', inputs);
      const change = m.cold(' ---#');
      const expected = '     ----#';
      const lifetime = '     ^---!';
      m.expect(source.pipe(mapBlocks(() => change))).toBeObservable(expected);
      m.expect(source).toHaveSubscriptions(lifetime);
    }),
  );

  it(
    'cancels the change in progress when unsubscribed',
    marbles((m) => {
      const source = m.cold('-ab-----|', inputs);
      const change = m.cold(' -----(x|)');
      const lifetime = '     ^--!';
      const changing = '     -^-!';
      m.expect(source.pipe(mapBlocks(() => change)), lifetime).toBeObservable('');
      m.expect(change).toHaveSubscriptions(changing);
    }),
  );

  it('fails with what the function throws', () => {
    const error = new Error('No dictionary.');
    const fail = () => {
      throw error;
    };
    expect(collect(of(inputs.a).pipe(mapBlocks(fail)))).toEqual({ values: [], error });
  });

  it('awaits a promise, and counts the blocks', async () => {
    const numbered = of(inputs.a, inputs.b).pipe(
      mapBlocks(async (text, index) => `${index} ${text}`),
      toArray(),
    );
    expect(texts(await firstValueFrom(numbered))).toEqual(['0 one', '1 two']);
  });

  it('passes seam and last on untouched, and leaves the given block alone', () => {
    const given = Object.freeze({ ...inputs.c, seam: {} as Seam });
    const [changed] = collect(of(given).pipe(mapBlocks(shout))).values;
    expect(changed).toMatchObject(outputs.C);
    expect(changed?.seam).toBe(given.seam);
  });

  it('allows an empty text', () => {
    expect(collect(of(inputs.c).pipe(mapBlocks(() => ''))).values).toEqual([lastBlock('')]);
  });

  it('works through a long backlog behind one slow change', () => {
    const slowAtFirst = mapBlocks((text, index) => (index === 0 ? shoutAfter(1, text) : text));
    const result = collect(
      range(20_000).pipe(
        map(() => inputs.a),
        slowAtFirst,
      ),
    );
    expect([result.values.length, result.completed]).toEqual([20_000, true]);
  });

  it.for([
    ['undefined', undefined],
    ['null', null],
    ['an object', block('one')],
    ['a number', of(7)],
    ['no value', EMPTY],
    ['several values', ['one', 'two']],
  ] as const)('fails when the function gives %s', ([found, result]) => {
    expect(collect(of(inputs.a).pipe(mapBlocks(() => result as never))).error).toEqual(
      new TypeError(`The function given to mapBlocks must give one string for each block, but it gave ${found}.`),
    );
  });

  it('refuses anything but a function where it is created', () => {
    expect(() => mapBlocks('text' as never)).toThrow(/mapBlocks must be a function/);
  });
});
