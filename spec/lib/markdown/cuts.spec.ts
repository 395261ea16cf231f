import { describe, expect, it } from 'vitest';
import { chunkText, defineChannel, markdown, plainText } from '../../../index.js';
import { damage } from '../../support/judge.js';
import { parseAsMeant } from './meant.js';
import { blocks, chunks, messagesOf, texts, updates } from './run.js';

const fenced = (lines: string[]) => ['```js', ...lines, '```'].join('\n');

describe('a code block', () => {
  it('is closed and opened again with its language at every cut', () => {
    const lines = Array.from({ length: 100 }, (_, index) => `call(${index});`.padStart(49, '_'));
    expect(chunks(fenced(lines), 2000)).toEqual([lines.slice(0, 39), lines.slice(39, 78), lines.slice(78)].map(fenced));
  });

  it('stays whole if it fits one message, however short the message before it', () => {
    const code = fenced(['one();', '', 'two();']);
    expect(chunks(`Run:\n\n${code}`, code.length)).toEqual(['Run:', code]);
  });

  it('is not closed by a shorter fence inside it', () => {
    expect(chunks('````md\n```\none\n```\nthe second\n````', 25)).toEqual([
      '````md\n```\none\n```\n````',
      '````md\nthe second\n````',
    ]);
  });

  it('is not closed by a fence of the other kind', () => {
    expect(chunks('~~~\n```js\none\n```\nthe second\n~~~', 22)).toEqual([
      '~~~\n```js\none\n```\n~~~',
      '~~~\nthe second\n~~~',
    ]);
  });

  it('counts its added fences towards the limit', () => {
    const code = fenced(['aaaa', 'bbbb', 'cccc']);
    expect(chunks(code, 19)).toEqual([fenced(['aaaa', 'bbbb']), fenced(['cccc'])]);
    expect(chunks(code, 18)).toEqual([fenced(['aaaa']), fenced(['bbbb']), fenced(['cccc'])]);
  });

  it('gets a real closer when it leaves the item whose end closed it', () => {
    expect(chunks('- the first item\n  ~~~\n  x\nY', 16)).toEqual(['- the first item', '~~~\nx\n~~~\n\nY']);
  });
});

describe('an inline span', () => {
  it.each(['[the full report](https://example.com/r)', '**the full report**', '`npm run report`'])(
    'moves whole to the next message if it fits there: %s',
    (span) => {
      expect(chunks(`Now see ${span}`, span.length + 2)).toEqual(['Now see', span]);
    },
  );

  it.each([
    ['**', '**'],
    ['_', '_'],
    ['~~', '~~'],
    ['`', '`'],
    ['[', '](https://example.com/r)'],
    ['**[', '](/r)**'],
  ])('is closed and opened again if it cannot fit: %s…%s', (open, close) => {
    const span = (text: string) => open + text + close;
    expect(chunks(span('one two six ten'), span('one two').length + 1)).toEqual([span('one two'), span('six ten')]);
  });

  it('can still close after CJK punctuation', () => {
    expect(chunks('**「今日は雨。」好きな天気**', 13)).toEqual(['**「今日は雨。」**', '**好きな天気**']);
  });
});

describe('a list', () => {
  it('goes on at the number a reader would see', () => {
    expect(chunks('1. one\n1. two\n1. six\n1. ten', 20)).toEqual(['1. one\n1. two\n1. six', '4. ten']);
    expect(chunks('1. a\n1. b', 5)).toEqual(['1. a', '2. b']);
  });

  it("dedents an item's second paragraph, which would else be code", () => {
    expect(chunks('10. The first part.\n\n    The second part.', 24)).toEqual([
      '10. The first part.',
      'The second part.',
    ]);
  });

  it('keeps a dedented inner list apart from its parent', () => {
    expect(chunks('1. apples\n   1. x\n   2. y\n2. b', 18)).toEqual(['1. apples\n   1. x', '2) y\n2. b']);
  });
});

describe('a table', () => {
  const table = (rows: string[]) => ['| n | word |', '|---|---|', ...rows].join('\n');

  it('is cut between rows, under a repeated header', () => {
    const rows = Array.from({ length: 60 }, (_, index) => `| ${index + 10} | row |`);
    const limit = table(rows.slice(0, 25)).length + 8;
    expect(chunks(table(rows), limit)).toEqual([rows.slice(0, 25), rows.slice(25, 50), rows.slice(50)].map(table));
  });

  it('goes on in the same column when one row is too long', () => {
    const reply = table(['| 1 | The first sentence. The second one. |']);
    const messages = chunks(reply, 54);
    expect(messages).toEqual(['| 1 | The first sentence.', '| | The second one. |'].map((row) => table([row])));
    expect(damage(reply, messages)).toBeUndefined();
  });
});

describe('prose', () => {
  it('is cut between blocks before it is cut inside one', () => {
    expect(chunks('Hi.\n\nOne two. Six ten.', 18)).toEqual(['Hi.', 'One two. Six ten.']);
  });

  it.each([
    ['Japanese', '今日は雨が降っています。'],
    ['Chinese', '今天天气很好，我们去散步。'],
    ['quoted Japanese', '「今日は雨が降ります。」'],
  ])('in %s is cut after the end of a sentence', (_, sentence) => {
    const limit = sentence.length * 50 + sentence.length - 1;
    expect(chunks(sentence.repeat(125), limit)).toEqual([50, 50, 25].map((count) => sentence.repeat(count)));
  });

  it.each(['👩‍👩‍👧', '🇯🇵', '👍🏽', 'e\u0301', '𠮷'])('is cut only between graphemes: %s', (grapheme) => {
    const limit = grapheme.length * 5 - 1;
    expect(chunks(grapheme.repeat(10), limit)).toEqual([4, 4, 2].map((count) => grapheme.repeat(count)));
  });

  it.each(['-', '+', '#', '>', '1.', '```'])('does not become a block when the cut falls before %s', (marker) => {
    const reply = `seventeen ${marker} six`;
    const messages = chunks(reply, 10);
    expect(messages).toHaveLength(2);
    expect(damage(reply, messages)).toBeUndefined();
  });

  it('is a heading on both sides of a cut if an underline follows', () => {
    const reply = 'The first line\nthe second\n---';
    const messages = chunks(reply, 20);
    expect(messages).toHaveLength(2);
    expect(damage(reply, messages)).toBeUndefined();
  });
});

describe('the limit', () => {
  it('holds for text that grows when it is rendered', () => {
    const html = defineChannel({
      id: 'html',
      textChunkLimit: 16,
      render: (source) => ({ text: source.replaceAll('<', '&lt;') }),
    });
    expect(texts(chunkText('a<b c<d e<f', html))).toEqual(['a&lt;b c&lt;d', 'e&lt;f']);
  });

  it('is not passed by a reply that fits only when rendered', () => {
    const bare = defineChannel({
      id: 'bare',
      textChunkLimit: 11,
      render: (source) => ({ text: source.replaceAll('**', '') }),
    });
    expect(texts(chunkText('**one** **two** **six**', bare))).toEqual(['one two six']);
  });

  it('leaves a reply that fits as one message', () => {
    const reply = '# Title\n\nOne. Two.\n\n1. a\n1. b\n\n```\nx\n```';
    expect(chunks(reply, reply.length)).toEqual([reply]);
  });

  it('does not change how a reply is trimmed', () => {
    expect(chunks(' \n\n    code\n\ntext  \n\n', 100)).toEqual(['    code\n\ntext']);
    expect(chunks(' \n\n    code\n\ntext  \n\n', 14)).toEqual(['    code\n\ntext']);
  });
});

describe('token size', () => {
  const reply = 'One two. Six ten.\n\n1. first\n1. second\n\n```js\na();\n```';
  const expected = ['One two. Six ten.', '1. first\n1. second', '```js\na();\n```'];

  it.each([
    ['one token', [reply]],
    ['single characters', reply.split('')],
  ])('does not move the cuts: %s', (_, tokens) => {
    expect(blocks(tokens, { minChars: 10, maxChars: 20 })).toEqual(expected);
  });
});

describe('a code span of three backticks over several lines', () => {
  it('goes on one line where it begins a message, so that it is no fence', () => {
    const reply = 'Run:\n    ```sh\n    one\n    two\n    three\n    ```\nDone.';
    const messages = chunks(reply, 100, { maxLinesPerMessage: 3, reading: 'commonmark' });
    expect(messages).toEqual(['Run:', '```sh one two```', '```three ```\nDone.']);
    expect(damage(reply, messages)).toBeUndefined();
  });
});

it('keeps the spans of a row that is cut only after later sentences were looked at', () => {
  const reply = `| ${'h'.repeat(25)} |\n|-|\n| a |\n| ${'word '.repeat(5)}**Why? So.** |\n\nIt ends. Here.`;
  const pieces = blocks([reply], { minChars: 45, maxChars: 70, breakPreference: 'sentence' });
  expect(damage(reply, pieces)).toBeUndefined();
});

describe('a pipe in the code or formula of a row', () => {
  const table = (row: string) => `| a | b | c |\n|-|-|-|\n${row}`;

  it.each(['`ls | wc -l`', '$P(x | y_1)$'])('is no place to cut, and begins no column: %s', (span) => {
    expect(chunks(table(`| one | ${span} then more words | end |`), 47)).toEqual(
      [`| one | ${span} | |`, '| | then more words |', '| | | end |'].map(table),
    );
  });

  it('stays in its code and column at every limit', () => {
    const reply = table('| first of all | run `cat log | grep x | wc -l` twice | and then `a || b` ends it |');
    for (let limit = 45; limit < reply.length; limit += 1) {
      expect(damage(reply, chunks(reply, limit), parseAsMeant), `limit ${limit}`).toBeUndefined();
    }
  });

  it("is a cell's end in a row that has no cell too many", () => {
    expect(chunks(table('| the mark ` | the same ` | end |'), 38)).toEqual(
      ['| the mark ` |', '| | the same ` |', '| | | end |'].map(table),
    );
  });
});

it('keeps a formula whole inside emphasis that must be cut', () => {
  expect(chunks('**so we get $a + b = c$ here**', 20)).toEqual(['**so we get**', '**$a + b = c$ here**']);
});

it('does not cut beside emphasis whose marks would then pair up otherwise', () => {
  const reply = '_雨が降る。__雨が降る。_🙂**안녕하세요.**雨が降る。\n    a';
  expect(damage(reply, chunks(reply, 27))).toBeUndefined();
});

it.each([
  [100, { maxLinesPerMessage: 3 }],
  [15, {}],
])('drops the blank lines that open a fence if they leave no room for code: %i, %o', (limit, options) => {
  expect(chunks(fenced(['', '', '', '', '', '', 'code']), limit, options)).toEqual([fenced(['code'])]);
});

it.each([
  ['no code follows it', '> - a\n>\n> ``` note\n\n- b', 11, {}],
  ['only blank lines do', '```note\n\n```', 10, {}],
  ['no later message has room to repeat it', '```note\n\nlet x = 1\n```', 21, { maxLinesPerMessage: 1 }],
])("keeps a fence's first line if %s", (_, reply, limit, options) => {
  expect(chunks(reply, limit, options).join()).toContain('note');
});

it('escapes every backtick that a cut brings to the start of a line', () => {
  expect(chunks('Type all these marks ``` and\nnot ``', 20)).toEqual(['Type all these marks', '\\`\\`\\` and\nnot ``']);
});

it('keeps a line break after backticks that open no code span', () => {
  const pieces = blocks(['1. Stop! ``` Why\nnot`'], {
    reading: 'commonmark',
    minChars: 1,
    maxChars: 30,
    breakPreference: 'sentence',
  });
  expect(pieces).toEqual(['1. Stop!', '\\`\\`\\` Why\nnot`']);
});

it('cuts a formula that leaves dozens of environments open as plain text', () => {
  const pieces = chunks(`$$${String.raw`\begin{aligned} x+ `.repeat(30)}$$`, 400);
  expect(pieces.join().match(/aligned/g)).toHaveLength(30);
});

it('keeps the first half of a row from opening a fence', () => {
  const [first] = chunks('a | b\n--|--\n``` one two three four five six \\` | x', 40);
  expect(first).toMatch(/\n\\`\\`\\` one/);
});

it.each([
  ['So:\n$$\na\n- b\n$$\nDone.', ['So:', '$$\na\n- b\n$$', 'Done.']],
  ['It is $n! + 1$ now. Done.', ['It is $n! + 1$ now.', 'Done.']],
  ['It is $5. Set $HOME now. Done.', ['It is $5.', 'Set $HOME now.', 'Done.']],
])('makes no early cut in a formula that is still open: %j', (reply, expected) => {
  expect(blocks([reply], { minChars: 1, maxChars: 100, breakPreference: 'sentence' })).toEqual(expected);
});

it('keeps a header that begins with a number from becoming a list', () => {
  expect(chunks('The years.\n8. | n\n--|--\na | b', 20, { reading: 'commonmark' })).toEqual([
    'The years.',
    '8\\. | n\n--|--\na | b',
  ]);
});

it('cuts a cell many times without taking the cells already sent for breaks', () => {
  const reply = `a | b\n-|-\nx | ${'one two six '.repeat(8)}and`;
  for (let limit = 20; limit < 50; limit += 1) expect(damage(reply, chunks(reply, limit))).toBeUndefined();
});

it('makes no underline of a quoted line that a cut takes the backslash from', () => {
  const reply = '>one\n>===\\\n>the last line of all';
  expect(damage(reply, chunks(reply, 24))).toBeUndefined();
});

it.each([
  ['an address that ends it', '__one two six **ten** and https://a.b/c__', 30],
  ['a table after its paragraph', 'So 2*3 is one two six ten and more\na | b\n-|-\n2*3 | c', 24],
])('finds the end of emphasis despite %s', (_, reply, limit) => {
  expect(damage(reply, chunks(reply, limit))).toBeUndefined();
});

it.each([
  [
    'a table that was first taken for a paragraph',
    'aaaaa <div>\\\n3.14 bbbbbb](/a_(b)) stops! &lt;](/a_(b)) \\|\n- >n|||\n  >--|-|-- |\n  >``de) re -](/u "a title") `\\ [0](1) _id_ \\ x _id_ <T> - run` slowly. sto  > | stops! | slowly. |',
    { textChunkLimit: 57, chunkMode: 'newline' },
  ],
  ['a fence that holds only blank lines', '1.\n   ~~~\n\n\nEnd', { textChunkLimit: 50, maxLinesPerMessage: 3 }],
  ['a heading that fits without its closing marks', '## <https://example.com> ##\nText', { textChunkLimit: 24 }],
  ['a nested quote with no spaces', '>>a <https://example.com>', { textChunkLimit: 24 }],
  ['stray backticks in a label', '[a `` b](/u)', { textChunkLimit: 10 }],
] as const)('is faithful to %s', (_, reply, options) => {
  expect(damage(reply, chunks(reply, options.textChunkLimit, { reading: 'commonmark', ...options }))).toBeUndefined();
});

it.each(['~~l ~~l~~ one two six ten~~', '~~one\ntwo\nsix\n~~m~~ ten~~', '*_s\n4\n.\n`a__*'])(
  'makes no cut at which the marks of %j would pair otherwise',
  (reply) => {
    for (const limit of [14, 20, 50])
      expect(damage(reply, chunks(reply, limit, { reading: 'commonmark', maxLinesPerMessage: 3 }))).toBeUndefined();
  },
);

it('escapes a sign after a cut, whether the text comes whole or in tokens', () => {
  const reply = 'And so on.\n\n+ fast\n+ cheap\n- loud\n- big';
  const streamed = texts(messagesOf(updates(Array.from(reply), markdown, { textChunkLimit: 24 })));
  expect(chunks(reply, 24)).toEqual(streamed);
});

it.each(['~~a ~~b\nc\nd\ne~~ f~~', '*a *b\nc\nd\ne**', '*a\n*\nb*\n='])(
  'finds a cut in %j, which is too tall for a message',
  (reply) => {
    const options = { reading: 'commonmark', maxLinesPerMessage: 3 } as const;
    expect(damage(reply, chunks(reply, 50, options))).toBeUndefined();
  },
);

it('shows no tildes where a cut falls in a strikethrough within another', () => {
  const sent = chunkText('~~a ~~b\nc\nd\ne~~ f~~', plainText, { maxLinesPerMessage: 2 });
  expect(texts(sent)).toEqual(texts(chunkText('~~a b\nc\nd\ne f~~', plainText, { maxLinesPerMessage: 2 })));
});
