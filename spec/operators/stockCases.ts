import { concatWith, defer, EMPTY, from, merge, NEVER, repeat, Subject, take, tap } from 'rxjs';
import type { OperatorFunction } from 'rxjs';
import { describe, expect, it } from 'vitest';
import type { ReplyInput } from '../../lib/model/events.js';
import type { Block } from '../../lib/model/blocks.js';
import { block, collect, delta, marbles, texts } from '../support/marbles.js';

/**
 * What every operator promises. `inputs` are two or more values, of which the operator answers one before the last
 * has come; `outputs` is all that it makes of them.
 */
export function stockCases<In, Out>(operator: OperatorFunction<In, Out>, inputs: In[], outputs: Out[]) {
  describe('like every operator', () => {
    it.for([
      ['completes with an empty source', '--|', '^-!'],
      ['stays silent on a silent source', '---', '^--'],
      ['passes an error on', '--#', '^-!'],
    ] as const)('%s', ([, diagram, subscription]) =>
      marbles((m) => {
        const source = m.cold<In>(diagram);
        m.expect(source.pipe(operator)).toBeObservable(diagram);
        m.expect(source).toHaveSubscriptions(subscription);
      })(),
    );

    it(
      'leaves the source and keeps no timer when unsubscribed early',
      marbles((m) => {
        const source = m.cold<In>('-ab---|', { a: inputs[0]!, b: inputs[1]! });
        const subscription = source.pipe(operator).subscribe();
        m.scheduler.schedule(() => subscription.unsubscribe(), 3);
        m.expect(source).toHaveSubscriptions('^--!');
        m.flush();
        // A timer left behind would have moved the clock on.
        expect(m.scheduler.now()).toBe(3);
      }),
    );

    it('takes a synchronous source', () => {
      expect(collect(from(inputs).pipe(operator))).toEqual({ values: outputs, completed: true });
    });

    it('stops a synchronous source when unsubscribed', () => {
      const read: In[] = [];
      const source = from(inputs).pipe(tap((input) => read.push(input)));
      expect(collect(source.pipe(operator, take(1))).values).toEqual(outputs.slice(0, 1));
      expect(read.length).toBeLessThan(inputs.length);
    });

    it('keeps its order when the subscriber feeds the source', () => {
      const source = new Subject<In>();
      const unsent = [...inputs];
      let reentered = false;
      const feed = () => {
        while (unsent.length > 0) source.next(unsent.shift()!);
        source.complete();
      };
      const result = source.pipe(
        operator,
        tap(() => {
          reentered ||= unsent.length > 0;
          feed();
        }),
      );
      expect(
        collect(
          merge(
            result,
            defer(() => (feed(), EMPTY)),
          ),
        ),
      ).toEqual({ values: outputs, completed: true });
      expect(reentered).toBe(true);
    });

    it('starts afresh for each subscription', () => {
      const result = from(inputs).pipe(operator);
      collect(from(inputs.slice(0, -1)).pipe(concatWith(NEVER), operator));
      expect(collect(result.pipe(repeat(2))).values).toEqual([...outputs, ...outputs]);
    });
  });
}

/** What every operator that reads tokens does with bad ones. `textOf` gives the answer text that a value hands on. */
export function replyInputCases<Out>(operator: OperatorFunction<ReplyInput, Out>, textOf: (value: Out) => string) {
  const run = (...inputs: unknown[]) => {
    const { values, ...ending } = collect(from(inputs as ReplyInput[]).pipe(operator));
    return { text: values.map(textOf).join(''), ...ending };
  };

  describe('like every operator that reads tokens', () => {
    it.for([
      ['a Buffer', Buffer.from('Hi'), /bytes.*TextDecoderStream/],
      ["a provider's chunk", { choices: [{ delta: { content: 'Hi' } }] }, /fromOpenAI/],
      ['an event without its text', { type: 'text_delta' }, /text_delta/],
      ['undefined', undefined, /undefined.*string/],
      ['null', null, /null.*string/],
      ['a number', 7, /number.*string/],
    ] as const)('fails on %s with a remedy, after the text before it', ([, input, remedy]) => {
      const { text, error } = run('Before.', input, 'After.');
      expect(text).toBe('Before.');
      expect(error).toBeInstanceOf(TypeError);
      expect(String(error)).toMatch(remedy);
    });

    it('joins a surrogate pair that came in two tokens', () => {
      expect(run('Hi \ud83d', '\ude00')).toEqual({ text: 'Hi 😀', completed: true });
    });

    const million = `${'x'.repeat(498)}\n\n`.repeat(2000);
    const letters = (text: string) => text.replaceAll(/\s/g, '').length;

    it('allows 1,000,000 characters in each text part', () => {
      const { text, completed } = run(million, { type: 'text_end' }, 'y');
      expect([letters(text), completed]).toEqual([letters(million) + 1, true]);
    });

    it('fails on a longer text part, after the text up to there', () => {
      const { text, error } = run(million.slice(0, -1), 'yz');
      expect([letters(text), text.at(-1)]).toEqual([letters(million) + 1, 'y']);
      expect(String(error)).toMatch(/longer than 1,000,000 characters/);
    });
  });
}

/** What every operator that reads blocks does with anything else, which only untyped code can send it. */
export function blockInputCases(operator: OperatorFunction<Block, { text: string }>) {
  it.for([
    ['a token', 'Hi'],
    ['an event', delta('Hi')],
    ['undefined', undefined],
  ] as const)('fails on %s and points to bufferBlocks, after the text before it', ([, input]) => {
    const { values, error } = collect(from([block('Before.'), input as never]).pipe(operator));
    expect(texts(values)).toEqual(['Before.']);
    expect(String(error)).toMatch(/TypeError: .*bufferBlocks/);
  });
}

/** Each of `refusals` is bad options, and the name that the error must begin with. */
export function refusalCases(create: (options: never) => unknown, refusals: [object, string][]) {
  it.for(refusals)('refuses %o where it is created, naming %s', ([options, name]) => {
    expect(() => create(options as never)).toThrow(new RegExp(`^\\S*${name} must be`));
  });
}
