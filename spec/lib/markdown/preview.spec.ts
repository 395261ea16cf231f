import { from, tap } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { markdown, toDraftUpdates } from '../../../index.js';

/** Every update for a text that comes a character at a time. */
function updatesOf(text, options = {}) {
  const updates = [];
  from(text)
    .pipe(toDraftUpdates(markdown, { throttleMs: 0, ...options }))
    .subscribe((update) => updates.push(update));
  return updates;
}
const draftsOf = (text, options) =>
  updatesOf(text, options).flatMap(({ type, text }) => (type === 'draft' ? [text] : []));

it.for([
  ['42', ['4', '42']],
  ['1. a\n2. b', ['1', '1. a', '1. a\n2. b']],
  ['a[1] b', ['a', 'a[', 'a[1', 'a[1]', 'a[1] b']],
  ['a [1] b', ['a', 'a [1]', 'a [1] b']],
  ['**[ab](u)** c', ['**ab**', '**[ab](u)**', '**[ab](u)** c']],
  ['a ![b](u)', ['a', 'a b', 'a ![b](u)']],
  ['2**3 a', ['2', '2**3 a']],
  ['---\na', ['---\na']],
  ['a|b\n-|-\n1|**x**', ['a', 'a|', 'a|b', 'a|b\n-|-', 'a|b\n-|-\n1|**x**']],
])('previews %j with no markup half written', ([text, drafts]) => {
  expect(draftsOf(text)).toEqual(drafts);
});

it.for(['See it [1]', 'Learn C&D', 'Use *args here'])('shows the finished block %j as written', (block) => {
  expect(draftsOf(`${block}\n\nNext`, { mode: 'block', blocks: { minChars: 1 } })).toEqual([block]);
});

describe('a preview keeps moving', () => {
  it.for([
    ['past the limit', 'The quick brown fox jumps over it. '.repeat(80)],
    ['after a stray $$', `Rated $$ here. ${'Good food and more. '.repeat(40)}`],
    ['among brackets that never close', `Ranges: ${'[0, 1) and '.repeat(60)}`],
  ])('%s', ([, text]) => {
    let [written, last, longest] = [0, 0, 0];
    from(text)
      .pipe(
        tap(() => (written += 1)),
        toDraftUpdates(markdown, { throttleMs: 0, textChunkLimit: 1000 }),
      )
      .subscribe(() => ([last, longest] = [written, Math.max(longest, written - last)]));
    expect(longest).toBeLessThan(320);
  });
});
