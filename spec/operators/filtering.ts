import fc from 'fast-check';
import { from } from 'rxjs';
import { expect, it } from 'vitest';
import { RUNS, slice, tokenSizes } from '../support/arbitraries.js';
import { collect } from '../support/marbles.js';

export const answerOf = (event) => (event.type === 'text_delta' ? event.text : '');
const reasoningOf = (event) => (event.type === 'reasoning_delta' ? event.text : '');

/** The answer and the reasoning that a filter makes of `inputs`. */
export function filtered(filter, inputs: Iterable<unknown>) {
  const { values } = collect(from(inputs).pipe(filter));
  const parts = [''];
  for (const event of values as { type: string }[]) {
    if (event.type === 'text_end') parts.push('');
    else parts.push(event.type === 'text_reset' ? (parts.pop(), '') : parts.pop() + answerOf(event));
  }
  return { answer: parts.join(''), reasoning: values.map(reasoningOf).join('') };
}

/** The answer to a text in one token, and in a token for each character. */
export const answersOf = (filter, text: string) =>
  [[text], text.split('')].map((tokens) => filtered(filter, tokens).answer);

/** Checks that the slicing of texts made of `fragments` never changes what a filter makes of them. */
export function slicingCase(filter, fragments: string[]) {
  it('gives the same text however it is sliced into tokens', () => {
    const text = fc.array(fc.constantFrom(...fragments), { maxLength: 12 }).map((parts) => parts.join(''));
    const sameAtAnySlicing = fc.property(text, tokenSizes, (whole, sizes) => {
      const expected = filtered(filter, [whole]);
      expect(filtered(filter, slice(whole, sizes))).toEqual(expected);
      expect(filtered(filter, whole.split(''))).toEqual(expected);
    });
    fc.assert(sameAtAnySlicing, { ...RUNS, numRuns: 10 * RUNS.numRuns });
  });
}
