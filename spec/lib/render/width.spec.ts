import stringWidth from 'string-width';
import { expect, it } from 'vitest';
import { leastWidthOf, widthOf } from '../../../lib/render/width.js';

it('counts the columns that measuring by graphemes gives', () => {
  // One syllable or ideograph is like the next.
  const isSampled = (code: number) => code < 0x3200 || code > 0xfe00 || code % 97 === 0;
  const texts = Array.from({ length: 0x10000 }, (_, code) => code)
    .filter((code) => code >= 0xa0 && isSampled(code))
    .map((code) => `a${String.fromCharCode(code)}`);
  expect(texts.filter((text) => widthOf(text) !== stringWidth(text))).toEqual([]);
});

it.each(['naïve', '雨停了，', 'e\u0301', '👩‍👩‍👧', '1️⃣'])('never takes %s for wider than it is', (text) => {
  expect(leastWidthOf(text)).toBeLessThanOrEqual(widthOf(text));
});
