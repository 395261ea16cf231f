import { describe, expect, it } from 'vitest';
import { chunkText, plainText } from '../../../index.js';
import { Rescanner } from '../../../lib/markdown/parse/rescanner.js';
import { readDocument } from '../../../lib/markdown/readDocument.js';
import { findSpans } from '../../../lib/markdown/parse/spans.js';
import { readingOf } from '../../../lib/markdown/rules/index.js';
import { repair } from '../../../lib/markdown/write/repair.js';
import { htmlWriter } from '../../../lib/render/index.js';

const shown = (markdown, options = {}) =>
  chunkText(markdown, plainText, options)
    .map(({ text }) => text)
    .join('\n---\n');
const html = (markdown) => htmlWriter()(readDocument(markdown)).replace(/^<p>|<\/p>$/g, '');

describe('inline rules', () => {
  it.each([
    'Add __init__.py, and test __name__ or __FILE__.',
    'Call __total__(), cart.__price__, __get_pydantic_schema__ or __assets__/a.png.',
    'It holds 4*5*6, w*h and n*p, or (1/6)*P + (5/36)*Q.',
    'Compare 2**10 with 3**4, and x**y with a**b.',
    'Remove *.tmp and logs/*.bak, or src/**/*.js and lib/**/*.ts.',
    'Ignore **/node_modules/** and "**/dist/**".',
    'Use <br> for that, since the <br> tag breaks a line.',
    'Use COUNT(*) or SUM(*) with *args, **kwargs and x*',
    String.raw`Open C:\Users\pat\.ssh, C:\Program Files\_old\ or \\nas01\x now.`,
    'It costs $5 now and $9 later, $5-$10 a day, or 5 $ and 6 $ in Quebec.',
    'Set $HOME/$USER, $a = $b and x=$y;z=$(pwd).',
    '价格是$5，运费是10$。',
    'Cheap is $$, and dear is $$$.',
    'Use the <b> tag, <i> and </i>, List<String> or <div class="a">b</div>.',
    'Call a[i](x/2) or fns["a"](b.c), with vector<std::string> and <xs:element>.',
    'Write <p>Hello <b>x</b></p> or <h3>a</h3>, ^_^ and ^_^.',
    String.raw`Type \alpha or \times, in dir\to\file as DOMAIN\user 5, or 5 \unheardof 6.`,
    String.raw`Drive (E:\) takes $10/mo, 5$-10$, with \(a\)\(b\) or \(ab\)*c.`,
    'Run this \\\nnow.',
    'Read a[i][j], [1][2] and [^abc]+ as they are.',
    String.raw`Match \[a-z\]+, \[0-9\], \[ab\]{2}, \(abc\)+ or foo\|bar here.`,
    String.raw`Call split('\|') or re.sub(r'\*', '', s), and set PS1='\[\e[0m\]\$ ' too.`,
    String.raw`Open src\_internal\a.py, app\src\_old or src\__init__.py.`,
    String.raw`Oh well ¯\_(ツ)_/¯ (*^▽^*)`,
    'Ring 138****5678 or 139****1234, mail a***b@x.io or c***d@x.io, pay with ****1234 or ****5678.',
    'Call _private() and then other_(), or _a and b_.c.',
    'Write [ $a -gt $foo ], s/id$/x/.',
    String.raw`Write $$ or .\build.ps1, then /tmp/a.$$ here.`,
    'Write ${name:-244}, (x+2)*(y-2), s/name$/id/ or $id = $id, @_, [a-z]+$ here.',
    String.raw`Use \[ and \] or \(...\) for TeX.`,
    'Use "**" and "**" for bold.',
    '总价=单价*数量*折扣，或 3米*4米*5米',
    '~~~ Welcome ~~~\nCome in.',
    'Fill in $name$ and $Date$.',
    '>_< sorry',
    '>>> 1 + 1\n2',
    '* * * * * /usr/bin/backup',
    'x\n=\n5',
    '12\nx 3\n----\n36',
  ])('shows %s as written', (text) => expect(shown(text)).toBe(text));

  it.each([
    [String.raw`So $x^2$, $ y $, $5x$ and \(n \geq 30\).`, 'So x², y, 5x and n ≥ 30.'],
    [String.raw`H$_2$O is the $n$th, or \boxed{\alpha}.`, expect.stringMatching(/^H₂O is the nth, or [^\\]*α/)],
    [String.raw`From $5 to $\alpha$ \(see the note above\)`, 'From $5 to α (see the note above)'],
    [String.raw`until \[line\|method\], help \([command]\)`, 'until [line|method], help ([command])'],
    [String.raw`\[ \text{**Assets = Debt**} \]`, 'Assets = Debt'],
    [String.raw`So 3 \times 4 = 12, a \neq b and \sqrt{2} \approx 1.41.`, 'So 3 × 4 = 12, a ≠ b and √2 ≈ 1.41.'],
    [String.raw`It is 50\% off, \$5 for \#1.`, 'It is 50% off, $5 for #1.'],
    ['[app.ts](src/app.ts) and [it](../a.md#b)', 'app.ts and it (../a.md#b)'],
    [String.raw`\(f(x)\)+1 and \(\alpha\)\(\beta\)`, 'f(x)+1 and αβ'],
    ['<details><summary>S</summary><p>Body</p></details>', 'S\nBody'],
    ['<p>*Morning*</p>', 'Morning'],
    ['<p align="center">Morning</p>', 'Morning'],
    ['<h3>Morning</h3>', 'Morning'],
    ['She said:<blockquote>Go <b>on</b></blockquote>So I did.', 'She said:\nGo on\nSo I did.'],
    [String.raw`\(sum(a, map(b,c))\)`, 'sum(a, map(b, c))'],
    ...['c = a + b', 'r <- 5', '42', 'https://example.com/a', 'Hello,'].map((line) => [
      `\`\`\`${line}\nnext\n\`\`\``,
      `${line}\nnext`,
    ]),
    ['CO<sub>２</sub>', 'CO₂'],
    ['H<sub>2</sub>O and m<sup>2</sup>', 'H₂O and m²'],
    ['Steps:<ol><li>mix</li><li>bake</li></ol>Done', 'Steps:\n1. mix\n2. bake\nDone'],
    ['<details>\n<summary>List</summary>\n\ntent\n\n</details>', 'List\n\ntent'],
    [
      'See [the guide][g].[^1]\n\n[g]: https://example.com\n[^1]: Old.',
      'See the guide [g].[1]\n\n[g] https://example.com\n[1] Old.',
    ],
    [
      '[Sheet](sandbox:/mnt/a.xlsx), [cart](src/cart.ts:4), [example.com](https://example.com/)',
      'Sheet, cart (src/cart.ts:4), example.com',
    ],
  ])('reads %s', (markdown, text) => expect(shown(markdown)).toEqual(text));

  it.each([
    ['これは*重要*です, the *n*th, c**a**t', 'これは<em>重要</em>です, the <em>n</em>th, c<strong>a</strong>t'],
    ['**Note:**Text and **名词 (n) **', '<strong>Note:</strong>Text and <strong>名词 (n) </strong>'],
    ['A __bold__ word, and a __WARNING__.', 'A <strong>bold</strong> word, and a <strong>WARNING</strong>.'],
    ['**答えは\u202f**`96`', '<strong>答えは\u202f</strong><code>96</code>'],
    ['``\nls\n``', '<code>ls</code>'],
    ['**All (*.*)** or **PNG (*.png)**', '<strong>All (*.*)</strong> or <strong>PNG (*.png)</strong>'],
    ['** Size ** and `a \\`b\\` c`', '<strong> Size </strong> and <code>a `b` c</code>'],
    [
      String.raw`_a C:\dir_, _C:\_old_. and _use \d+_`,
      String.raw`<em>a C:\dir</em>, <em>C:\_old</em>. and <em>use \d+</em>`,
    ],
    [String.raw`¯\\\_(ツ)\_/¯`, String.raw`¯\_(ツ)_/¯`],
    ['****Bold**** and *-ing*', '<strong>Bold</strong> and <em>-ing</em>'],
    ['(1)**do it**', '(1)<strong>do it</strong>'],
    ['**2 ** 3 is 4*2**', '<strong>2 ** 3 is 4*2</strong>'],
    ['<b>a *b*</b> <code>*c* &lt;</code>', '<strong>a <em>b</em></strong> <code>*c* &lt;</code>'],
    ['<a href="https://a.io">x</a> <https://b.io|y z>', '<a href="https://a.io">x</a> <a href="https://b.io">y z</a>'],
    ['[!WARNING]\nHot', '<strong>Warning:</strong><br>Hot'],
    [String.raw`$\unheardof{x}$`, String.raw`<code>\unheardof{x}</code>`],
  ])('formats %s', (markdown, expected) => expect(html(markdown)).toBe(expected));

  it('keeps TeX on request', () => {
    const text = String.raw`So \(a_1 * b_2 * \alpha\).`;
    expect(shown(text, { math: 'source' })).toBe(text);
  });

  it('never cuts a data address into messages', () => {
    expect(shown(`See ![chart](data:image/png;base64,${'QUJD'.repeat(250_000)}) here.`)).toBe('See chart here.');
  });

  it.each(['*a', '[a', '`a', '$$a^', '<b>a', '<code>a', '\\(a^'])('gives up on a stray %s', (opener) => {
    const text = `x ${opener} ${'word '.repeat(600)}`;
    expect(findSpans(text.slice(0, 12), 0, false, readingOf()).settled).toBe(2);
    expect(findSpans(text, 0, false, readingOf()).settled).toBe(text.length);
  });

  it.each([
    [String.raw`So $\frac{a`, 'So'],
    [String.raw`So \boxed{4`, 'So'],
    ['It is $5', 'It is $5'],
    ['A <b>bold', 'A bold'],
    ['a```\n`\n', 'a'],
  ])('previews %j as %j', (text, preview) => expect(repair(text, new Rescanner(readingOf()))).toBe(preview));
});
