import { describe, expect, it } from 'vitest';
import { chunkText, markdown, telegram } from '../../../index.js';
import { readDocument } from '../../../lib/markdown/readDocument.js';
import { textOf } from '../../../lib/model/index.js';
import type { Document } from '../../../lib/model/index.js';
import { blocks, chunks, texts, updates } from './run.js';

const sketch = (document: Document): string =>
  document
    .map((block) => {
      if (block.type === 'item') return `${block.number ?? '•'}(${sketch(block.children)})`;
      if (block.type === 'quote') return `quote(${sketch(block.children)})`;
      if (block.type === 'codeBlock') return `code(${block.code})`;
      if (block.type === 'table')
        return `table(${[block.header, ...block.rows].map((row) => row.map(textOf)).join(';')})`;
      return block.type === 'rule' ? 'rule' : `${block.type[0]}(${textOf(block.children)})`;
    })
    .join(' ');
const read = (source: string): string => sketch(readDocument(source));

const PYTHON =
  'import os\n\n# The *area*\ndef area(w, h):\n    return w*h*2\n\nif __name__ == "__main__":\n    area(2, 3)';

describe('unfenced code', () => {
  it.each([
    PYTHON,
    '# app.py\nfrom a import b',
    'def f():\n    """Doc.\n\nIt goes on and on here.\n"""\n    pass',
    '#include <stdio.h>\n\nint main() {\n  char **a;\n\n  return *a;\n}',
    'SELECT a_b_, COUNT(*)\nFROM t\nWHERE x > 1;',
    '<html>\n  <b>a</b>\n</html>',
    'services:\n  web:\n    ports:\n      - 80',
    'for x in xs:\n    y = x*2*x',
    'try:\n    go()',
    'FROM node:22\n\nRUN apt-get update && \\\n    apt-get install curl',
    'function y = f(x)\n% 説明\n    y = x;',
    '$ cargo test',
    'yarn add left-pad',
    'cargo build --release',
    'docker run \\\n  -p 80 \\\n  app',
    'API_KEY=a_b_',
    'width = 200\n\nprint(width)',
    '[server]\nport = 80\n\n[Unit]\nDescription=The best of the apps',
    '[{"a": "*x*"}, {"b": "\\"y\\""}]',
    '<h1>Bread</h1>\n\n<p>\nWe bake <b>daily</b> for you.\n</p>',
    '<h3>Bread</h3>\n\n<p>1. Mix<br>\n2. Wait<br>\n3. Bake</p>',
    'func _ready():\n    size = 4',
    '[\n  "*a*"\n]',
    '#!/bin/sh\nrm *.tmp logs/*.bak',
    '{\n  "a": "\\\\_"\n}',
  ])('is one code block between prose: %j', (code) => {
    expect(read(`Try:\n\n${code}\n\nThat is *all*.`)).toBe(`p(Try:) code(${code}) p(That is all.)`);
  });

  it('keeps all indentation if its first line is not its outermost', () => {
    expect(read('Then\n    size = 4\ndef f():\n    pass')).toBe('p(Then) code(    size = 4\ndef f():\n    pass)');
  });

  it('may touch the prose on both sides', () => {
    expect(read('Try:\ndef f():\n    pass\nExplanation:')).toBe('p(Try:) code(def f():\n    pass) p(Explanation:)');
  });

  it.each([
    'import duties are high',
    'if you like it, say so:',
    'for example:',
    'x = 5',
    'y = sin(x)',
    'f(x) = 2x + 1;',
    'Call the function foo(x);',
    'let me know (soon);',
    'SELECT the best one.',
    '@sam thanks',
    '$ 5 each',
    '$ amounts in USD',
    'sudo gives root',
    'use caution;',
    '[\nx = 2\n]',
    'let x = 5;',
    'let total = price + tax',
    'P(B) = f(x);',
    'S = {\n1, 2\n}',
    'if x > 0:\n  it rises',
    'for each pupil in the class:\n  give a mark',
    'try:\n  breathing slowly',
    'class A:\n  30 pupils',
    'with love (always):\n  Mum',
    'SELECT ONE FROM EACH LIST',
    'CREATE TABLE statements define tables.',
    'def f(x) defines a function.',
    '#define your goals',
    'then add salt',
    'x -y = 2',
    '<p> begins a paragraph.',
  ])('is not seen in prose: %j', (line) => expect(read(line)).toBe(`p(${line})`));

  it('leaves its indentation to what may be code', () => {
    expect(read('Repeat twice:\n  step\n    turn\nstop')).toBe('p(Repeat twice:\n  step\n    turn\nstop)');
    expect(texts(chunkText('Repeat:\n  **step**\n    turn\nstop', telegram))).toEqual([
      'Repeat:\n  step\n    turn\nstop',
    ]);
  });

  it('gets a fence only where it is cut', () => {
    expect(texts(chunkText(PYTHON, markdown))).toEqual([PYTHON]);
    expect(chunks(PYTHON, 70)).toEqual([
      '```\nimport os\n\n# The *area*\ndef area(w, h):\n    return w*h*2\n```',
      '```\nif __name__ == "__main__":\n    area(2, 3)\n```',
    ]);
  });

  it('shows in a preview before its line ends', () => {
    const sent = updates(['def f():\n', '    a*b*', ...'cdefghij'.split('')], telegram, {
      mode: 'partial',
      throttleMs: 1,
    });
    expect(texts(sent.filter(({ type }) => type === 'draft'))).toContain('def f():\n    a*b*cd');
  });
});

it.each([
  ['inner fence', '```md\na\n```sh\nb\n```\nc\n```\nd', 'code(a\n```sh\nb\n```\nc) p(d)'],
  ['inner fence, not for a restart', '```js\na\n```js\nb\n```\nc', 'code(a\n```js\nb) p(c)'],
  ['fence after text', 'Run: ```sh\ndf\n```\nOk', 'p(Run:) code(df) p(Ok)'],
  ['fence after text, not for a mention', 'Type ```\nand go', 'p(Type ```\nand go)'],
  ['fence after code', '```js\nlet n;```\nOk', 'code(let n;) p(Ok)'],
  ['code after fence', '```json {"a":1}\n```', 'code({"a":1})'],
  ['code after fence, in a quote', '> ```json {"a":1}\n> ```', 'quote(code({"a":1}))'],
  ['code after fence, not for attributes', '```sh title="a"\nls\n```', 'code(ls)'],
  ['code after fence, not for an odd language', '```text/plain\nls\n```', 'code(ls)'],
  ['fence after code, not for a quoted one', '```\n> ```\n```', 'code(> ```)'],
  ['short closer', '```r\na\n``\nOk', 'code(a) p(Ok)'],
  ['outdented fence', '1. a\n   ```py\nif b:\n    c\n```\n2. d', '1(p(a) code(if b:\n    c)) 2(p(d))'],
  ['outdented fence, never closed', '1. a\n   ```\n   b\n2. c', '1(p(a) code(b)) 2(p(c))'],
  ['indented prose', 'a\n\n    - **b**\n    - c', 'p(a) •(p(b)) •(p(c))'],
  ['indented prose', 'a\n\n    This is only a sentence.', 'p(a) p(This is only a sentence.)'],
  ['indented prose, not for code', '    x = 1\n    - y', 'code(x = 1\n- y)'],
  ['loose table', '| a | b | c |\n|---|---|\n| 1 | 2 | 3 |', 'table(a,b,c;1,2,3)'],
  ['loose table', '- x\n| a | b |\n|---|---|\n| 1 | 2 |', '•(p(x)) table(a,b;1,2)'],
  ['loose table', '1. x\na | b\n--- | ---\n1 | 2', '1(p(x)) table(a,b;1,2)'],
  ['sentence after table', '| a |\n|---|\n| 1 |\nOk.', 'table(a;1) p(Ok.)'],
  ['loose table', '| a │ b |\n|---│---|\n│ 1 │ 2 │\n| │ | 3 |', 'table(a,b;1,2;│,3)'],
  ['outdented fence', '1. a\n   ```\nFROM b\n```\n2. c', '1(p(a) code(FROM b)) 2(p(c))'],
  ['indented address', 'To:\n\n    Town Hall\n    1 High Street', 'p(To:) p(Town Hall\n1 High Street)'],
  ['indented outline', 'I. a\n\n    A. Background', 'p(I. a) p(A. Background)'],
  ['indented poem', 'a\n\n    古池や\n    水の音', 'p(a) p(古池や\n水の音)'],
  ['indented poem', 'a\n\n    the rain stops\n    at last', 'p(a) p(the rain stops\nat last)'],
  ['remark after code', '$ ls -l\n  → 一覧', 'code($ ls -l) p(→ 一覧)'],
  ['label after list, not after a hard break', '1. a  \nDo this:', '1(p(a\nDo this:))'],
  ['text after typed bullet', '• a\n단점\n• b', '•(p(a)) p(단점) •(p(b))'],
  ['shallow sub-list', '1. a\n  - b\n  - c\n2. d', '1(p(a) •(p(b)) •(p(c))) 2(p(d))'],
  ['typed bullet', 'a\n• b\n• c', 'p(a) •(p(b)) •(p(c))'],
  ['label after list', '- a\n**B:**\n- c\nOk?', '•(p(a)) p(B:) •(p(c)) p(Ok?)'],
  ['label after list', '1. a\nNext:\n2. b', '1(p(a)) p(Next:) 2(p(b))'],
  ['<p> in a broken cell', '|a|\n|-|\n|b\n<p>c</p>\n<p>d</p>\n<p>e</p> |', 'table(a;b) p(c\nd\ne\n|)'],
  ['<p> after a table', '|a|\n|-|\n|b|\n\n<p>c</p>\n<p>d</p>', 'table(a;b) code(<p>c</p>\n<p>d</p>)'],
  ['line after item', '- is it\nso?', '•(p(is it)) p(so?)'],
  ['line after item, not for a wrapped one', `- ${'a '.repeat(30)}b\nc`, `•(p(${'a '.repeat(30)}b\nc))`],
  ['tied numbers', '1. a\n2. b\n2. c\n4. d', '1(p(a)) 2(p(b)) 2(p(c)) 4(p(d))'],
  ['tied numbers, not when all say 1', '1. a\n1. b', '1(p(a)) 2(p(b))'],
  ['odd space', '##\u00a0a\n-\u3000b', 'h(a) •(p(b))'],
  ['sign', '+ a\n+ b\n- c\n- d\n\ne', 'p(+ a\n+ b\n- c\n- d) p(e)'],
  ['sign, in a sum', '12\n+ 30\n----\n42', 'p(12) p(+ 30\n----\n42)'],
  ['sign, in a sum', '100\n- 25', 'p(100) p(- 25)'],
  ['sign, alone', 'Price: $20\n+ tax', 'p(Price: $20) p(+ tax)'],
  ['sign, not under a year', '2023\n- 5 launches', 'p(2023) •(p(5 launches))'],
  ['sign, not in a sub-list', '- a\n  + b\n- c', '•(p(a) •(p(b))) •(p(c))'],
  ['diff', '--- a\n+++ b\n- x\n+ y\n\n- This mends it', 'code(--- a\n+++ b\n- x\n+ y) •(p(This mends it))'],
  ['code on fence', '```SELECT * FROM t\n```', 'code(SELECT * FROM t)'],
  ['code on fence', '```go run main.go\n```', 'code(go run main.go)'],
  ['code on fence', '```export A=1\nls\n```', 'code(export A=1\nls)'],
  ['code on fence', '```ls\n```', 'code(ls)'],
  ['code on fence, not for an unknown language', '```zig\nx\n```', 'code(x)'],
  ['indented fence', 'a\n    ```js\n    b\n    ```\nc', 'p(a) code(b) p(c)'],
  ['line after item, in an item', '1. a\n   - b\n   c\n2. d', '1(p(a) •(p(b)) p(c)) 2(p(d))'],
  ['line after item, not after a wide space', '- a\n\u3000b', '•(p(a\n\u3000b))'],
  ['line after item, after a plain bullet', '- a  \n- b  \nWhich?', '•(p(a)) •(p(b)) p(Which?)'],
  ['loose table, not for an escaped pipe', 'a\n\\| b\n---', 'h(a\n| b)'],
  ['loose table', '| a |\n---\n| 1 |', 'table(a;1)'],
  ['rule after text', '- a\nAll done.\n---\nb', '•(p(a)) p(All done.) rule p(b)'],
  ['comparison', '>= 90\n>39 C', 'p(>= 90\n>39 C)'],
  ['comparison, not for a quoted list', '>1. a', 'quote(1(p(a)))'],
])('%s: %j', (_, source, expected) => {
  expect(read(source)).toBe(expected);
  expect(blocks(source.split(''), {})).toEqual([source]);
});

it('keeps the space after a bare marker, however the reply comes', () => {
  expect(chunks('- \n  a', 50)).toEqual(['- \n  a']);
  expect(blocks('- \n  a'.split(''), {})).toEqual(['- \n  a']);
});

it('reads a table of hundreds of columns as text', () => {
  const [block] = readDocument(`${'| a '.repeat(300)}|\n${'|---'.repeat(300)}|\n| 1 |`);
  expect(block?.type).toBe('paragraph');
});

describe('a display formula', () => {
  const kinds = (source: string) => readDocument(source).map(({ type }) => type);

  it.each(['$$\na\n=\n\n- b\n$$', 'So: \\[\na\n+ b\n\\]', '$$ a\n- b $$', '\\begin{align}\na\n\n+ b\n\\end{align}'])(
    'is one paragraph: %j',
    (formula) => expect(kinds(`${formula}\n- c`)).toEqual(['paragraph', 'item']),
  );

  it('stays in its list item without indentation', () => {
    expect(kinds('1. So\n$$\na\n\n- b\n$$\n2. c')).toEqual(['item', 'item']);
  });

  it('that is never closed ends where prose begins', () => {
    expect(kinds('$$\na\n\nThis is the next point.\n- b')).toEqual(['paragraph', 'paragraph', 'item']);
    expect(kinds(`$$\n${'- a\n'.repeat(50)}`)).toContain('item');
  });
});
