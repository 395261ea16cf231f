// The splitter cuts on what a rule has called certain, so no later text may change that.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LineReader, readLines } from '../../lib/markdown/parse/lineReader.js';
import { findSpans } from '../../lib/markdown/parse/spans.js';
import { readingOf } from '../../lib/markdown/rules/index.js';
import { RULES } from '../../lib/markdown/rules/table.js';
import { RUNS } from '../support/arbitraries.js';

const reading = readingOf();
const runs = { ...RUNS, numRuns: 10 * RUNS.numRuns };
const SAMPLES = Object.values(RULES).flatMap(({ example, nearMiss }) => [example, nearMiss]);
const textOf = (parts: string[], gaps: string[]) =>
  fc
    .array(fc.tuple(fc.constantFrom(...parts), fc.constantFrom(...gaps)), { minLength: 2, maxLength: 8 })
    .map((pairs) => pairs.flat().join(''));

it('the spans before what is settled are those of the whole paragraph', () => {
  const words = SAMPLES.flatMap((sample) => sample.split(/\s+/)).filter((word) => /[\\`*_[\]<${]/.test(word));
  const parts = [
    ...words,
    ...String.raw`* ** _ $ $$ \ \( \) ] \le \sqrt[3]{x} \left( \right) ^2 ["a", "*b*"] 5 x`.split(' '),
  ];
  const property = fc.property(textOf(parts, ['', ' ', ' ']), (text) => {
    const whole = findSpans(text, 0, true, reading).spans;
    for (let length = 1; length < text.length; length += 1) {
      const { spans, settled } = findSpans(text.slice(0, length), 0, false, reading);
      const certain = (all) =>
        all.filter(({ end }) => end <= settled).map(({ kind, start, end }) => `${kind} ${start}-${end}`);
      expect(certain(spans).join(), text.slice(0, length)).toBe(certain(whole).join());
    }
  });
  fc.assert(property, runs);
});

it('lines read the same a character at a time', () => {
  const parts = [...SAMPLES.flatMap((sample) => sample.split('\n')), '12', '- 5', '+ 5 kg', '- $5', '[a]', 'b = 1'];
  const property = fc.property(textOf(parts, ['\n', '\n', '\n\n', '\n  ', '\n    ']), (text) => {
    const reader = new LineReader(reading);
    for (const char of text) {
      reader.append(char);
      reader.awaits(Infinity);
    }
    reader.ended = true;
    reader.awaits(Infinity);
    expect(JSON.stringify(reader.lines)).toBe(JSON.stringify(readLines(text, reading)));
  });
  fc.assert(property, runs);
});
