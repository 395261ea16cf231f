// Replies as models write them, and worse. Nothing here has to parse as intended: the judge says what it means.
import fc from 'fast-check';
import type { Arbitrary } from 'fast-check';

const env = process.env;

/** Seeded and quick by default. To soak: `PROPERTY_RUNS=5000 PROPERTY_SEED=7 npx vitest run spec/lib/markdown`. */
export const RUNS = { numRuns: Number(env['PROPERTY_RUNS'] ?? 60), seed: Number(env['PROPERTY_SEED'] ?? 1) };

const weight = <T>(times: number, arbitrary: Arbitrary<T>) => ({ weight: times, arbitrary });
const some = <T>(arbitrary: Arbitrary<T>, maxLength: number): Arbitrary<T[]> =>
  fc.array(arbitrary, { minLength: 1, maxLength, size: 'max' });
const anyOf = (words: string): Arbitrary<string> => fc.constantFrom(...words.split(' '));

const joined = (part: Arbitrary<string>, separator: Arbitrary<string>, most: number): Arbitrary<string> =>
  some(fc.tuple(separator, part), most).map((pairs) => pairs.flat().slice(1).join(''));

const prefixed = (text: string, first: string, rest: string): string =>
  text
    .split('\n')
    .map((line, index) => {
      const prefix = index === 0 ? first : rest;
      return line === '' ? prefix.trimEnd() : prefix + line;
    })
    .join('\n');

const english = anyOf(
  'a the model writes reply, slowly. Then stops! Why? e.g. 3.14 (aside) "so." internationalisation',
);
const otherScripts = anyOf(
  '雨が降る。 「晴れた。」 今天天气很好，我们去公园散步吧！ 안녕하세요. привет, مرحبا؟ नमस्ते। สวัสดีครับ cafe\u0301',
);
const emoji = anyOf('🙂 👍🏽 🇯🇵🇫🇷 👩‍👩‍👧 𠮷野家');
const escaped = anyOf('\\* \\_ \\` \\[ \\# \\\\ \\| &amp; &lt; &#35; &copy;');
const blockLookalike = anyOf('- + * 1. 2) 1986. # ## > --- === *** ``` ~~~ |');
const inlineLookalike = anyOf('snake_case_name 2*3 a<b <div> [1] [x]: ~5 C:\\dir & ! https://example.com/a_b');

const word = fc.oneof(
  weight(12, english),
  weight(4, otherScripts),
  weight(1, emoji),
  weight(1, escaped),
  weight(2, blockLookalike),
  weight(1, inlineLookalike),
);

const space = fc.constant(' ');
const spaceOrBreak = fc.oneof(weight(12, space), weight(2, fc.constantFrom('\n', '  \n', '\\\n', '  ', '')));

const codeSpan = fc.oneof(
  joined(anyOf('x npm run a*b*c _id_ [0](1) \\ <T> &amp; -'), space, 10).map((code) => `\`${code}\``),
  joined(anyOf('x `tick` **'), space, 10).map((code) => `\`\` ${code} \`\``),
);

const emphasised = (inner: Arbitrary<string>): Arbitrary<string> =>
  fc.tuple(anyOf('** * _ __ *** ~~'), inner).map(([mark, text]) => mark + text + mark);

const linked = (inner: Arbitrary<string>): Arbitrary<string> =>
  fc
    .tuple(inner, fc.constantFrom('https://example.com/r', '/a_(b)', '/u "a title"', '</a b>'))
    .map(([text, target]) => `[${text}](${target})`);

function inline(separator: Arbitrary<string>, most: number, depth = 2): Arbitrary<string> {
  if (depth === 0) return joined(word, separator, most);
  const inner = inline(separator, 6, depth - 1);
  const atom = fc.constantFrom('<https://example.com>', '![a chart](/c.png)');
  const span = fc.oneof(weight(5, emphasised(inner)), weight(2, codeSpan), weight(2, linked(inner)), weight(1, atom));
  return joined(fc.oneof(weight(5, word), weight(1, span)), separator, most);
}

const paragraph = fc.oneof(
  weight(3, inline(spaceOrBreak, 6)),
  weight(3, inline(spaceOrBreak, 30)),
  weight(1, joined(fc.oneof(otherScripts, emphasised(otherScripts), emoji), fc.constant(''), 20)),
);

const heading = fc.oneof(
  fc
    .tuple(anyOf('# ## ######'), inline(space, 10, 1), fc.constantFrom('', ' ##'))
    .map(([hashes, text, closer]) => `${hashes} ${text}${closer}`),
  fc.tuple(inline(spaceOrBreak, 5, 1), anyOf('=== ---')).map((lines) => lines.join('\n')),
);

const rule = fc.constantFrom('---', '***', '___', '* * *');

const codeLine = fc.oneof(
  weight(4, fc.constantFrom('let x = 1', '  return a * b;', '    key: value', '\tif (x) {', '}', '', '名前 = "🙂"')),
  weight(1, fc.constantFrom('# comment', '- item', '> out', '| a | b |', '```', '~~~', 'a ``` b')),
  weight(1, joined(english, space, 20)),
);
const code = joined(codeLine, fc.constant('\n'), 10);

const fence = fc
  .tuple(anyOf('``` ```` ~~~'), fc.constantFrom('', 'js', 'python', 'sh title="a"'), code, fc.nat(7))
  .map(([marks, info, body, odds]) => `${marks}${info}\n${body}${odds === 7 ? '' : `\n${marks}`}`);

const indentedCode = code.map((body) => prefixed(body, '    ', '    '));

const table = fc.integer({ min: 1, max: 3 }).chain((columns) => {
  const row = (cell: Arbitrary<string>) => fc.array(cell, { minLength: columns, maxLength: columns });
  const cell = fc.oneof(weight(6, english), weight(2, inline(space, 8, 1)), weight(1, fc.constant('')));
  return fc
    .tuple(row(anyOf('Name n 名前 **Total**')), row(anyOf('--- :-- :-: --:')), some(row(cell), 8), fc.boolean())
    .map(([header, delimiter, body, bare]) =>
      [header, delimiter, ...body]
        .map((cells) => (bare && columns > 1 ? cells.join(' | ') : `| ${cells.join(' | ')} |`))
        .join('\n'),
    );
});

const leaf = fc.oneof(
  weight(8, paragraph),
  weight(2, heading),
  weight(3, fence),
  weight(2, table),
  weight(1, indentedCode),
  weight(1, rule),
);

const MARKERS: readonly ((index: number) => string)[] = [
  () => '-',
  () => '*',
  () => '1.',
  (index) => `${index + 1}.`,
  (index) => `${index + 1})`,
  (index) => `${index + 8}.`,
];

const list = (content: Arbitrary<string>): Arbitrary<string> =>
  fc
    .record({
      items: some(fc.oneof(weight(3, inline(space, 4, 1)), weight(2, content)), 5),
      marker: fc.constantFrom(...MARKERS),
      // Models also indent by two or by four, whatever the width of the marker.
      indent: fc.constantFrom(undefined, undefined, undefined, undefined, 2, 4),
      between: fc.constantFrom('\n', '\n\n'),
    })
    .map(({ items, marker, indent, between }) =>
      items
        .map((item, index) => prefixed(item, `${marker(index)} `, ' '.repeat(indent ?? marker(index).length + 1)))
        .join(between),
    );

const quote = (content: Arbitrary<string>): Arbitrary<string> =>
  fc.tuple(content, fc.constantFrom('> ', '> ', '>')).map(([text, mark]) => prefixed(text, mark, mark));

const lazy = fc.tuple(fc.constantFrom('> ', '- ', '1. ', '> - '), joined(inline(space, 6, 1), fc.constant('\n'), 4));

const blockGap = fc.oneof(weight(8, fc.constant('\n\n')), weight(2, fc.constantFrom('\n', '\n', '\n\n\n', '\n \n')));

function blocks(most: number, depth: number): Arbitrary<string> {
  if (depth === 0) return joined(leaf, blockGap, most);
  const content = blocks(2, depth - 1);
  const lazyLines = lazy.map((parts) => parts.join(''));
  const block = fc.oneof(weight(8, leaf), weight(4, list(content)), weight(2, quote(content)), weight(1, lazyLines));
  return joined(block, blockGap, most);
}

const margin = fc.constantFrom('', '', '\n', ' \n\n');

export const reply: Arbitrary<string> = fc
  .tuple(margin, blocks(5, 2), margin, fc.constantFrom('\n', '\n', '\n', '\r\n'))
  .map(([before, text, after, newline]) => (before + text + after).replaceAll('\n', newline));

/** Each holds what Markdown would take for emphasis, an escape, a cell's end or a block. */
export const INLINE_FORMULAS = [
  '$x_1 + y_2$',
  '$a * b * c$',
  '$|x| < 1$',
  String.raw`\(\frac{a}{b} - c_{i}\)`,
  String.raw`$$\sum_{i} i^2. N$$`,
  String.raw`\[ x = \{1\} \]`,
];
export const DISPLAY_FORMULAS = ['$$\na_1\n=\n- b_2\n$$', '\\[\nx^2\n+ y^2\n\\]'];

const displayFormula = fc
  .tuple(fc.constantFrom(...DISPLAY_FORMULAS), fc.constantFrom('', 'So:\n'), fc.constantFrom('', '- ', '> '))
  .map(([formula, lead, mark]) => `${prefixed(lead + formula, mark, mark.replace('-', ' '))}\n\nSo.\n\n`);

/** A reply with formulas in place of some words, wherever those stand, and perhaps a displayed one at its start. */
export const replyWithTex: Arbitrary<string> = fc
  .tuple(
    fc.oneof(weight(3, fc.constant('')), weight(1, displayFormula)),
    reply,
    some(fc.constantFrom(...INLINE_FORMULAS), 4),
  )
  .map(([display, text, formulas]) => {
    let count = 0;
    return display + text.replaceAll(/(?<![\w\\])(?:model|writes)(?!\w)/g, () => formulas[count++ % formulas.length]!);
  });

const UNFENCED = [
  'import os\n\n# Start *here*\ndef area(w, h):\n    """Width by height.\n\nNever below zero.\n    """\n    return w*h*2\n\nif __name__ == "__main__":\n    print(area(2, 3))',
  'int main(void) {\n  char **a = b_c_;\n\n  if (a) {\n\treturn *a * 2;\n  }\n}',
  'SELECT a_b, COUNT(*)\nFROM t\n  WHERE x > 1;',
  'services:\n  web:\n    ports:\n      - 80',
];
const LOOSE = [
  ...UNFENCED,
  '1. Then run it:\n\n   def go():\n       a = 1\n\n       return a\n2. Rest',
  '```markdown\n# Kiln\n\n```sh\nmake\nmake all\n```\n\nThen fire it.\n```',
  'Run this: ```sh\ndf -h\ndu -s\n```',
  '```js\nlet m = 1;\nlet n = 2;```',
  '```json {"a": 1,\n"b": 2}\n```',
  '1. Install:\n   ```py\nif a:\n    b()\nc()\n```\n2. Done',
  'Plan\n\n    - Call the **printer**\n    - Book a room',
  'Note\n\n    This is only a sentence.',
  '| a | b | c |\n|---|---|\n| 1 | 2 | 3 |\n| 4 | 5 | 6 |\nTax is extra.',
  '- Forecast:\n| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |',
  '1. Pack\n  - tent\n    - pegs\n  - stove\n2. Drive\n  - fuel up',
  '• one\n• two\n  • three',
  '**Pros:**\n- cheap\n**Cons:**\n- slow\nShall I?',
  '1. Oslo\n2. Lima\n2. Rome\n4. Bern',
  '###\u00a0Times\n\n-\u3000短い\n-\u3000長い',
  '--- a/cart.js\n+++ b/cart.js\n@@ -1,2 +1,2 @@\n total(\n-  a - b\n+  a + b\n )',
  '[server]\nport = 80\n\n[client]\nname = "a"',
  '<h1>Bread</h1>\n\n<p>We bake <b>daily</b>.</p>',
  '+ fast\n+ cheap\n- loud\n- big',
  '123\n+ 456\n---\n579',
  '```npm install\nnpm test\n```',
  'Then:\n\n    ```js\n    go()\n    stop()\n    ```',
  '1. Wash\nUse cold water.\n2. Dry\nThat is all.\n---',
  '>= 90 is an A\n>39 C is a fever',
  '- So: $$\na\n=\n\n- b\n$$',
  '\\begin{align}\na\n+ b\n\\end{align}',
];

/** A reply whose blocks depart from CommonMark, with ordinary ones between. */
export const looseReply: Arbitrary<string> = joined(
  fc.oneof(weight(3, fc.constantFrom(...LOOSE)), weight(1, joined(english, space, 12))),
  fc.constantFrom('\n\nAnd so on.\n\n', '\n\n## Next\n\n', '\n\n## Next\n'),
  5,
);

/** Token sizes for `slice`. They count code units, so tokens end inside surrogate pairs and CRLF. */
export const tokenSizes: Arbitrary<number[]> = some(
  fc.oneof(weight(4, fc.integer({ min: 1, max: 5 })), weight(1, fc.integer({ min: 6, max: 200 }))),
  6,
);

/** Slices text into tokens, going round `sizes`. */
export function slice(text: string, sizes: readonly number[]): string[] {
  const tokens: string[] = [];
  for (let at = 0; at < text.length;) {
    const end = at + (sizes[tokens.length % sizes.length] ?? 1);
    tokens.push(text.slice(at, end));
    at = end;
  }
  return tokens;
}
