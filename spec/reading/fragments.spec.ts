// Code, prices and sums in plain sentences, with no backticks around them. Their marks look like Markdown's or TeX's.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chunkText, plainText } from '../../index.js';
import { literal } from '../../lib/chunks/literal.js';
import { RUNS } from '../support/arbitraries.js';

const lines = (text: TemplateStringsArray) =>
  text.raw[0]!.replaceAll('＄', '$')
    .trim()
    .split(/\s*\n\s*| {2,}/);

/** In each, `N` and `M` stand for names, and `9` for a number. `＄` is a dollar sign before a brace. */
const FRAGMENTS = {
  shell: lines`
    $N  ＄{N}  ＄{N}_＄{M}.log  ＄{N}＄{M}  $N/$M  $N:$M  "$N"  "$N-$M"  $(N)  $(N)/$(M)  $((N*9))  $1  $@  $?  $#  $*  $$  $!  $0
    N=$M  ＄{N:-9}  ＄{#N[@]}  ＄{N%.*}  ＄{N##*/}  *.N  N/*.M  **/*.N  ~/N  2>&1  $N.$M  [ $N -gt $M ]  $^  $<  /tmp/N.$$`,
  perl: lines`$_  @_  $_[0]  $N{M}  $N->{M}  $$N  $$N{M},  @$N  $N =~ /M/  $&  $/  $N[$M]  %$N  $N . $M  $N == $M  \@N  $#N`,
  powershell: lines`
    $_.N  $env:N  { $_ -gt $N }  $N.M  $true  $($N.M)  $N = $M  $env:N\M  .\N.ps1  C:\N\_M  "D:\"  \\N\M  HKLM:\N\*  $N[0]`,
  'regular expression': lines`
    .*N.*  ^N$  ^\d+$  \(\d+\)  \(\d{9}\)  s/\(N\)/\1/  s/N$/M/  [a-z]*  [a-z]+$  \w*  \s*N\s*  N\.M  \[\d+\]  (N|M)*  ^.*$
    \bN\b  [^N]*  N.*?M  \$\d+\.\d{2}  ^\[N\]  \\N  [0-9]*\.[0-9]+  (?:N)*  \/N\/  ^(.*)_(.*)$  [N](M)`,
  json: lines`
    {"N": "*M*"}  {"N": "a \"M\" b"}  {"N": "C:\\M"}  {"$N": 9, "$M": 9}  ["_N_", "M"]  {"N": ["*"], "M": "\n"}  {"N": "<b>M</b>"}`,
  price: lines`$9  $9.99  9$  US$9  $9-$9  $9/N  $/km  $/N  $9k  ($9)  $  $$  $$$  ($$)  $$-$$$  $9+  ~$9  9 $  -$9  $9*`,
  sum: lines`9*9  9 * 9  9*9*9  N*M  9**9  9 ** 9  (N+9)*(M-9)  [N+9](M-9)  N[9](M)  N_9 + M_9  9*N  N<M  9%*9  Vec<_>  f(_, _)`,
};

const name = fc.constantFrom('x', 'n', 'id', 'foo', 'name', 'HOME', 'file_name', 'myVar');
const fragment = fc
  .tuple(
    fc.oneof(...Object.values(FRAGMENTS).map((kind) => fc.constantFrom(...kind))),
    name,
    name,
    fc.integer({ min: 1, max: 250 }),
  )
  .map(([shape, first, second, number]) =>
    shape.replace(/(?<!HKL)[NM]|(?<!0-|\.9?)9/g, (slot) => ({ N: first, M: second })[slot] ?? number),
  );
const between = fc.constantFrom(
  ' and ',
  ' or ',
  ', then ',
  ' instead of ',
  ' to ',
  ', ',
  '. Then use ',
  ' is not ',
  ' 或者 ',
);
const sentence = fc
  .tuple(
    fragment,
    fc.array(fc.tuple(between, fragment), { minLength: 1, maxLength: 3 }),
    fc.constantFrom(' here.', '.', ''),
  )
  .map((parts) => `Write ${parts.flat(2).join('')}`)
  // `$x, 5$` is a formula to any reader.
  .filter((text) => !/\$[^$ ]*(?: \W+ \S*)?, \S*(?:[^ ]|\d )\$(?!\w)/.test(text));

const shown = (markdown) => chunkText(markdown, plainText)[0].text;
const runs = { ...RUNS, numRuns: 30 * RUNS.numRuns };

it('every character of a fragment in a sentence shows', () => {
  fc.assert(
    fc.property(sentence, (text) => {
      expect(shown(text)).toBe(text);
    }),
    runs,
  );
});

it('text that the library escapes shows as it was, though it looks like code', () => {
  const marks = fc
    .string({ unit: fc.constantFrom(...'\\*_[]()$^{}"s/.a1:<>`&; r=|+-'.split('')), minLength: 1 })
    .map((text) => `A ${text}z`);
  fc.assert(
    fc.property(fc.oneof(sentence, marks), (text) => {
      expect(shown(literal(text))).toBe(text);
    }),
    runs,
  );
});
