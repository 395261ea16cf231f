import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Rescanner } from '../../../lib/markdown/parse/rescanner.js';
import { findSpans } from '../../../lib/markdown/parse/spans.js';
import { readingOf } from '../../../lib/markdown/rules/index.js';
import { RUNS } from '../../support/arbitraries.js';

const LONG = 'word'.repeat(20);
const MARKS =
  String.raw`* ** *** _ __ ~~ [ ] ![ ]( ) ( [a](b) ][1] [^note] [!NOTE] < > <b> </b> <code> </code> <ul> </ul>
  <br> &amp; $ $$ $x$ \ \( \) \[ \] \sqrt[3]{x} \frac{ } {"a": "*b*" ["c", \d \le \\ .* ^ s/ __init__ *args a 1 . 雨 😀 https://a.io/`.split(
    /\s+/,
  );
const fragment = fc.constantFrom(
  ...MARKS,
  ...Array.from('    \n``'),
  `https://a.io/${LONG}_(b)`,
  `C:\\${LONG.slice(10)}\\a b\\*.c`,
);

/** How many characters a draft adds, how many it then hides, and what it ends with. */
const draft = fc.tuple(fc.integer({ min: 1, max: 30 }), fc.oneof(fc.constant(0), fc.nat(150)), fc.option(fragment));

it('a rescanner finds in each draft what a scan from its start finds', () => {
  const paragraph = fc.array(fragment, { minLength: 150, maxLength: 300 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(paragraph, fc.array(draft, { minLength: 1 }), fc.boolean(), (whole, drafts, complete) => {
      const scanner = new Rescanner(readingOf());
      for (let index = 0, written = 300; written < whole.length; index += 1) {
        const [added, hidden, ending] = drafts[index % drafts.length]!;
        written += added;
        const text = whole.slice(0, written - hidden) + (ending ?? '');
        expect(JSON.stringify(scanner.findSpans(text, complete))).toBe(
          JSON.stringify(findSpans(text, 0, complete, readingOf())),
        );
      }
    }),
    RUNS,
  );
});
