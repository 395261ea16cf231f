import { filter, map } from 'rxjs';
import type { Observable, OperatorFunction } from 'rxjs';
import { configure } from 'rxjs-marbles';
import { TestScheduler } from 'rxjs/testing';
import { expect } from 'vitest';
import type { Block } from '../../lib/model/blocks.js';

/** Runs a test on virtual time, where one character of a marble diagram is one millisecond. */
export const { marbles } = configure({
  assertDeepEqual: (actual, expected) => expect(actual).toEqual(expected),
  frameworkMatcher: true,
});

interface Diagram {
  source: string;
  result: string;
  /** What the letters stand for, beside `events`: lower case goes in, upper case comes out. Else, for themselves. */
  values?: Record<string, unknown>;
}

export function expectMarbles<In, Out>(operator: OperatorFunction<In, Out>, { source, result, values }: Diagram) {
  const legend = values && { ...events, ...values };
  marbles((m) => {
    const actual: Observable<unknown> = m.cold(source, legend as Record<string, In> | undefined).pipe(operator);
    m.expect(actual).toBeObservable(result, legend);
  })();
}

/** Runs `source` to its end on virtual time, for a test about what is emitted and not when. */
export function collect<T>(source: Observable<T>) {
  const outcome: { values: T[]; error?: unknown; completed?: true } = { values: [] };
  new TestScheduler(() => {}).run(() =>
    source.subscribe({
      next: (value) => outcome.values.push(value),
      error: (error) => (outcome.error = error),
      complete: () => (outcome.completed = true),
    }),
  );
  return outcome;
}

export const block = (text: string): Block => ({ text });
export const lastBlock = (text: string): Block => ({ text, last: true });
export const message = (text: string) => ({ type: 'message', text }) as const;
export const draft = (text: string) => ({ type: 'draft', text }) as const;
export const delta = (text: string) => ({ type: 'text_delta', text }) as const;

/** The letters that stand for events in every diagram. */
export const events = {
  t: { type: 'text_end' },
  /** The end of a part that was cut short. */
  u: { type: 'text_end', cutShort: true },
  m: { type: 'message_end' },
  v: { type: 'text_reset' },
  r: { type: 'reasoning_delta', text: 'Thinking.' },
  s: { type: 'tool_start', id: '1', name: 'search' },
  f: { type: 'tool_end', id: '1' },
} as const;

/** A seam's fields are private, so tests compare blocks without it. `cut` has tests of its own. */
export const withoutSeams = () => map(({ seam: _seam, cut: _cut, ...rest }: Block): Block => rest);

/** The copies that `finalAnswerOnly` passes on of what it holds have tests of their own. */
export const withoutHeld = () => filter(({ type }: { type: string }) => type !== 'held');

/** The end of a message in which a filter has removed so many characters. */
export const endAfter = (by: string, chars: number, fields = {}) => ({
  ...events.m,
  filtered: [{ by, chars }],
  ...fields,
});

export const texts = (values: readonly { text: string }[]) => values.map(({ text }) => text);
