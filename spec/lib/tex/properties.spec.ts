import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { symbolAtom } from '../../../lib/markdown/tex/symbols.js';
import { texToUnicode } from '../../../lib/markdown/tex/texToUnicode.js';
import { RUNS } from '../../support/arbitraries.js';
import { evaluate, inventory, temmlText, TWINS } from './judges.js';

const MANY = { ...RUNS, numRuns: RUNS.numRuns * 10 };
const words = (list: string) => fc.constantFrom(...list.split(' '));

const SHAPES =
  String.raw`A+B A-B A=B AB A\le{}B A\times{}B \frac{A}{B} {A}^{B} {A}_{B} \sqrt{A}B \sqrt[3]{A} \left(A\right)B |A|
  \sum_{A}^{B} \binom{A}{B} \boxed{A} \sin{A} \mathrm{A} \begin{pmatrix}A&B\end{pmatrix} \begin{cases}A\\B\end{cases}`.split(
    /\s+/,
  );

const { formula } = fc.letrec<{ formula: string }>((tie) => ({
  formula: fc.oneof({ maxDepth: 4 }, words(String.raw`x n Q 1 25 3.5 {\alpha} {\infty} \mathbb{R} \text{kg}`), {
    weight: 4,
    arbitrary: fc
      .tuple(fc.constantFrom(...SHAPES), tie('formula'), tie('formula'))
      .map(([shape, a, b]) => shape.replace(/[AB]/g, (slot) => (slot === 'A' ? a : b))),
  }),
}));

const VARIABLES = { x: 1.3, y: 0.7 };
type Sum = { tex: string; value: number };
const factor = ({ tex }: Sum) =>
  /^(?:\w|\\(?:frac|sqrt)\{.*\})$/.test(tex) && !tex.includes(' ') ? tex : `\\left(${tex}\\right)`;
const tight = ({ tex }: Sum) => tex.replaceAll(' ', '');

/** A space marks an operator that is outside all braces. */
const OPERATIONS: ((a: Sum, b: Sum) => Sum)[] = [
  (a, b) => ({ tex: `${a.tex} +${b.tex}`, value: a.value + b.value }),
  (a, b) => ({ tex: `${factor(a)} \\times{}${factor(b)}`, value: a.value * b.value }),
  (a) => ({ tex: `${factor(a)} x`, value: a.value * VARIABLES.x }),
  (a, b) => ({ tex: `y ${factor(a)}\\left(${b.tex}\\right)`, value: VARIABLES.y * a.value * b.value }),
  (a, b) => ({ tex: `\\frac{${tight(a)}}{${tight(b)}}`, value: a.value / b.value }),
  (a, b) => ({ tex: `\\left(${factor(a)} /${factor(b)}\\right)`, value: a.value / b.value }),
  (a) => ({ tex: `\\sqrt{${tight(a)}}`, value: Math.sqrt(a.value) }),
  (a) => ({ tex: `${factor(a)} ^2`, value: a.value ** 2 }),
  (a) => ({ tex: `y ^{${a.tex}}`, value: VARIABLES.y ** a.value }),
];

const { arithmetic } = fc.letrec<{ arithmetic: Sum }>((tie) => ({
  arithmetic: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...Object.entries({ ...VARIABLES, 1: 1, 2: 2, 3: 3 }).map(([tex, value]) => ({ tex, value }))),
    {
      weight: 4,
      arbitrary: fc
        .tuple(fc.constantFrom(...OPERATIONS), tie('arithmetic'), tie('arithmetic'))
        .map(([operate, a, b]) => operate(a, b)),
    },
  ),
}));

describe('texToUnicode', () => {
  it('has the digits, letters and operators that Temml has', () => {
    fc.assert(
      fc.property(formula, (tex) => {
        expect(inventory(texToUnicode(tex) ?? '')).toBe(inventory(temmlText(tex)));
      }),
      MANY,
    );
  });

  it('keeps the value of arithmetic, even for a careless reader', () => {
    fc.assert(
      fc.property(arithmetic, ({ tex, value }) => {
        const written = texToUnicode(tex)!;
        expect(evaluate(written, VARIABLES) / value, written).toBeCloseTo(1, 6);
      }),
      MANY,
    );
  });

  it('never throws, and never leaves a command in its result', () => {
    const scraps = words(
      String.raw`{ } ^ _ & \\ $ [ ] | x 1 \frac \sqrt \text \left \right \not \hat \tag \over \begin{cases} \end{cases}`,
    );
    fc.assert(
      fc.property(fc.array(scraps, { maxLength: 8 }), (parts) => {
        expect(texToUnicode(parts.join(' ')) ?? '').not.toMatch(/\\|undefined/);
      }),
      MANY,
    );
  });

  it('gives each symbol the character that Temml gives it, or a commoner twin', () => {
    const source = readFileSync(new URL(import.meta.resolve('temml')), 'utf8');
    const names = new Set(
      Array.from(source.matchAll(/defineSymbol\(math, \w+, "[^"]*", "\\\\([a-zA-Z]+)"/g), ([, name]) => name!),
    );
    const known = [...names].filter((name) => symbolAtom(name) && texToUnicode(`\\${name}`));
    const shape = (text: string) =>
      (TWINS.get(text) ?? text)
        .replace(/[\ufe00-\ufe0f]/g, '')
        .normalize('NFKD')
        .replace('ħ', 'h')
        .replace(' ', '');
    const differing = known.filter((name) => shape(texToUnicode(`\\${name}`)!) !== shape(temmlText(`\\${name}`)));
    expect(known.length).toBeGreaterThan(450);
    expect(differing.map((name) => `${name} ${texToUnicode(`\\${name}`)} ${temmlText(`\\${name}`)}`)).toEqual([]);
  });
});
