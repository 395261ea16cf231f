import { expect, it } from 'vitest';
import { widthOf } from '../../../lib/render/width.js';

it.each([
  ['a b', 3],
  ['naïve', 5],
  ['e\u0301', 1],
  ['雨停了，', 8],
  ['한국어', 6],
  ['👩‍👩‍👧', 2],
  ['1️⃣', 2],
  ['🇩🇪', 2],
  ['/\u2060a', 2],
])('gives %s %i columns', (text, columns) => expect(widthOf(text)).toBe(columns));
