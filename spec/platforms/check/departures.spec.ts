import { expect, it } from 'vitest';
import { compare } from './compare.js';
import { departuresIn } from './departures.js';

it.each([
  ['def f(x):\n    return x', 'unfenced code'],
  ['So 4*5*6 it is.', 'literal marks'],
  ['A <b>tag</b>.', 'HTML tags'],
  ['1. a\n  - b', 'loose lists'],
  ['See [it](./a.md).', 'local links'],
])('finds that %j may depart', (markdown, name) => {
  expect(departuresIn(markdown)).toEqual([name]);
});

it('leaves ordinary Markdown to CommonMark, whatever its code holds', () => {
  const markdown = '# A\n\n- **b** `4*5*6`\n  - [c](https://example.com)\n\n```py\nimport os\n```';
  expect(departuresIn(markdown)).toEqual([]);
});

it('still reports wrong text in a reply that departs', () => {
  expect(compare('1. a\n  - b', ['1. a\n◦ b'], [])).toEqual([]);
  expect(compare('1. a\n  - b', ['1. a\nb'], [])).toEqual([expect.stringMatching(/^wrong text/)]);
});
