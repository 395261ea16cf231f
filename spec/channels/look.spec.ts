// How tables, formulas, code and lists look to a reader.
import fc from 'fast-check';
import { from } from 'rxjs';
import { describe, expect, it } from 'vitest';
import * as root from '../../index.js';
import { texToParts, texToUnicode } from '../../lib/markdown/tex/texToUnicode.js';
import { RUNS } from '../support/arbitraries.js';
import { collect, texts } from '../support/marbles.js';

const { bufferBlocks, chunkText, discord, matrix, plainText, slack, teams, telegram, whatsapp } = root;
const tex = String.raw;

/** The text, with an isolate as `⟦…⟧`, a word joiner as `~` and no zero-width spaces. */
const visible = (text) =>
  text.replaceAll('\u2066', '⟦').replaceAll('\u2069', '⟧').replaceAll('\u2060', '~').replaceAll('\u200b', '');
const sent = (markdown, channel) => visible(chunkText(markdown, channel)[0].text);
function covered(markdown, kind) {
  const [{ text, entities = [] }] = chunkText(markdown, telegram);
  return entities.filter(({ type }) => type === kind).map(({ offset, length }) => text.slice(offset, offset + length));
}

describe('a table as a list', () => {
  it.for([
    ['| # | Task | Who |\n|-|-|-|\n| 1 | Pay | Al |', '#1\n• Task: Pay · Who: Al'],
    ['| Plan | Cost | Seats |\n|-|-|-|\n| Basic | 5 | 2 |', 'Plan: Basic\n• Cost: 5 · Seats: 2'],
    ['| | Cost | Seats |\n|-|-|-|\n| Basic | 5 | 2 |', 'Basic\n• Cost: 5 · Seats: 2'],
    ['| Plan | Cost | Paid? |\n|-|-|-|\n| Basic | 5 | No |', 'Plan: Basic\n• Cost: 5 · Paid? No'],
    ['| | Cost |\n|-|-|\n| Basic | 5 |', 'Cost:\n• Basic: 5'],
    ['| Least | Most |\n|-|-|\n| $5 | $9 |', 'Least: $5\n• Most: $9'],
    ['| Year | Cost |\n|-|-|\n| 2020 | 5 |\n| 2021 | 9 |', 'Year | Cost\n• 2020: 5\n• 2021: 9'],
    ['| Fruit |\n|-|\n| Fig |', 'Fruit:\n• Fig'],
    ['| Plan | Cost | Seats |\n|-|-|-|', 'Plan | Cost | Seats'],
  ])('has no lone caption for %j', ([table, list]) => expect(sent(table, plainText)).toBe(list));
});

describe('a slash on Telegram', () => {
  it.for([
    [tex`$\frac{a+b}{2}$`, '(a + b)/~2'],
    [tex`$\frac{n!}{k!}$ and $\frac{f(x)}{dx}$`, 'n!/~k! and f(x)/~dx'],
    [tex`$\text{ /start @someone}$`, '/~start @~someone'],
    [tex`$\boxed{\frac{|x|}{n}}$`, '|x|/~n'],
    ['(a + b)/2 at 5%/year', '(a + b)/~2 at 5%/~year'],
  ])('is neither code nor a command in %j', ([markdown, text]) =>
    expect([sent(markdown, telegram), covered(markdown, 'code')]).toEqual([text, []]),
  );

  it('stays code in a command or a path, which a reader may copy', () =>
    expect(covered('Send /start (/help) from $(pwd)/bin or ./run', 'code')).toEqual([
      '/start',
      '/help',
      '/bin',
      '/run',
    ]));
});

describe('a box', () => {
  it.for([
    [tex`$$\boxed{B}$$`, ['B']],
    [tex`$x = \boxed{2y} + 2y$`, ['2y']],
    [tex`\boxed{\text{Not enough data}}`, ['Not enough data']],
    [tex`$\boxed{x = 1} \text{ or } \fbox{none}$`, ['x = 1', 'none']],
    [tex`$\frac{\boxed{3}}{4}$`, ['3']],
    [tex`$$\boxed{\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}}$$`, ['a = 1', 'b = 2']],
    [tex`$\underbrace{a + b}$`, []],
  ])('is bold in %j', ([markdown, bold]) => expect(covered(markdown, 'bold')).toEqual(bold));

  it('is bold wherever there is bold', () => {
    const answer = tex`So $\boxed{B}$.`;
    const marked = [discord, slack, teams, whatsapp].map((channel) => sent(answer, channel));
    expect(marked).toEqual(['So **B**.', 'So **B**.', 'So **B**.', 'So *B*.']);
    expect(chunkText(answer, matrix)[0].html).toContain('<strong>B</strong>');
  });

  it('frames whole stretches, and leaves nothing of its own in the text', () => {
    const { formula } = fc.letrec((tie) => ({
      formula: fc.array(tie('term'), { minLength: 1, maxLength: 3 }).map((terms) => terms.join(' ')),
      term: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('x', '2', '+', '=', '(y)', tex`\sin`, tex`\,`),
        fc
          .tuple(fc.constantFrom(tex`\boxed`, tex`\boxed`, tex`\sqrt`, tex`\frac1`, tex`\hat`, 'e^'), tie('formula'))
          .map(([command, body]) => `${command}{${String(body)}}`),
      ),
    }));
    fc.assert(
      fc.property(formula, (source) => {
        expect((texToParts(source)?.length ?? 1) % 2).toBe(1);
        expect(texToUnicode(source) ?? '').not.toMatch(/[\ufdd0\ufdd1]/);
      }),
      { ...RUNS, numRuns: 10 * RUNS.numRuns },
    );
  });
});

describe('a formula among right-to-left text', () => {
  it.for(Object.entries({ telegram, discord, slack, teams, whatsapp, plainText }))('is isolated on %s', ([, channel]) =>
    expect(sent(tex`$\frac{1}{M}$ הוא הסיכוי`, channel)).toBe('⟦1/M⟧ הוא הסיכוי'),
  );

  it('is isolated line by line, also in a paragraph of its own', () => {
    const markdown = `الحل:\n\n${tex`$$\begin{aligned} 1 &= a \\ 2 &= b \end{aligned}$$`}`;
    expect(sent(markdown, telegram)).toBe('الحل:\n\n⟦1 = a⟧\n⟦2 = b⟧');
    expect(visible(chunkText(markdown, matrix)[0].html)).toBe('<p>الحل:</p><p>⟦1 = a⟧<br>⟦2 = b⟧</p>');
  });

  it.for(['هو $x$', tex`כך: $40 \text{ מייל} \times 3$`, tex`It is $\frac{1}{M}$`])(
    'needs no isolate in %j',
    (markdown) => expect(sent(markdown, telegram)).not.toContain('⟦'),
  );
});

it.for([
  [tex`So y = \frac{a}{b} \cdot \frac{c}{d} \le 1.`, 'So y = a/b · c/d ≤ 1.'],
  [tex`We get \left(\frac{a}{b}\right)^2 \ge 0, \quad b \ne 0.`, 'We get (a/b)² ≥ 0,  b ≠ 0.'],
  [tex`Area = \pi r^2 = \frac{22}{7} \cdot 49`, 'Area = πr² = 22/7 · 49'],
  [tex`So \text{speed} = 5 \, \text{m/s} here.`, 'So speed = 5 m/s here.'],
])('converts all of the TeX without delimiters in %j', ([markdown, text]) =>
  expect(sent(markdown, plainText)).toBe(text),
);

describe.for(Object.entries({ slack, teams, feishu: root.feishu }))('a www address on %s', ([, channel]) => {
  const link = '[www.a.com](http://www.a.com)';

  it.for([
    ['www.a.com_', link + (channel.id === 'feishu' ? '&#95;' : '\\_')],
    ['**www.a.com**の', `**${link}**の`],
    ['www.a.com`b`', `${link}\`b\``],
    ['[www.a.com](https://b.com)', '[www.a.com](https://b.com)'],
    ['pat@www.a.com', 'pat@www.a.com'],
  ])('takes in nothing that touches it: %j', ([markdown, text]) => expect(sent(markdown, channel)).toBe(text));
});

it('keeps neighbouring code spans apart on Telegram', () =>
  expect(covered('`id` `user_name` /start /help', 'code')).toEqual(['id', 'user_name', '/start', '/help']));

describe('the label of a list', () => {
  const blocksOf = (text, sizes) => texts(collect(from([text]).pipe(bufferBlocks(sizes))).values);

  it.for(['You will need:', 'Ingredients', 'What is needed?', '**So:** take these:'])('stays with it: %s', (label) => {
    const list = `${label}\n\n- flour and water\n- salt`;
    expect(blocksOf(`Hi.\n\n${list}\n\nDone.`, { minChars: 8 })).toEqual([`Hi.\n\n${list}`, 'Done.']);
    const [first] = chunkText(`Hi.\n\n${list}`, root.markdown, { textChunkLimit: label.length + 20 });
    expect(first.text).toBe('Hi.');
  });

  it('stays with its sub-items', () => {
    const list = '- Food\n  - Bread and more\n  - Fruit\n    - figs and plums\n    - pears';
    expect(texts(chunkText(list, root.markdown, { textChunkLimit: 40 }))[0]).toBe('- Food\n  - Bread and more');
  });

  it('is not a finished sentence', () =>
    expect(blocksOf('That is all of it.\n\n- One', { minChars: 8 })).toEqual(['That is all of it.', '- One']));
});

it.for([
  ['1. cruz\na cross', '\n', '2. braço\nan arm or a branch'],
  ['- cruz\na cross', '\n\n', '- braço\nan arm or a branch'],
  ['- cruz', '\n', 'More words\n- braço and others too'],
])('keeps an unindented line with the item that it belongs to, after %j', ([first, gap, second]) =>
  expect(texts(chunkText(first + gap + second, root.markdown, { textChunkLimit: 34 }))).toEqual([first, second]),
);

it('isolates no formula because of an emoji', () =>
  expect(sent(tex`⚠️ So $\frac{1}{M}$.`, plainText)).toBe('⚠️ So 1/M.'));
