import { describe, expect, it } from 'vitest';
import { chunkText, discord, plainText, slack, telegram, whatsapp } from '../../index.js';

const CHANNELS = { telegram, discord, slack, whatsapp, plainText };

/** Messages as one string, with Telegram's entities drawn as tags and invisible characters as `·`. */
function sent(markdown, channel, options = {}) {
  const draw = ({ text, entities = [] }) => {
    const tags = Array.from({ length: text.length + 1 }, () => '');
    for (const { type, offset, length, url, language } of entities) {
      tags[offset] += `<${[type, url ?? language ?? []].flat().join(' ')}>`;
      tags[offset + length] = `</>${tags[offset + length]}`;
    }
    return tags.map((tag, index) => tag + (text[index] ?? '')).join('');
  };
  return chunkText(markdown, channel, options)
    .map(draw)
    .join('\n¦\n')
    .replaceAll(/[\u200b\u2060]/g, '·');
}

const CASES = {
  emphasis: {
    source: '**bold**, *italic* and ~~gone~~',
    telegram: '<bold>bold</>, <italic>italic</> and <strikethrough>gone</>',
    whatsapp: '*bold*, _italic_ and ~gone~',
    plainText: 'bold, italic and gone',
  },
  'double underscores, which are bold and never underline': {
    source: '__two words__',
    telegram: '<bold>two words</>',
    discord: '**two words**',
    slack: '**two words**',
    whatsapp: '*two words*',
    plainText: 'two words',
  },
  'bold beside Japanese': {
    source: '**注意：**必ず保存',
    telegram: '<bold>注意：</>必ず保存',
    slack: '**注意：·**必ず保存',
    whatsapp: '*注意：*·必ず保存',
    plainText: '注意：必ず保存',
  },
  'code inside bold': {
    source: '**run `ls` now**',
    telegram: '<bold>run</> <code>ls</> <bold>now</>',
    whatsapp: '*run `ls` now*',
    plainText: 'run ls now',
  },
  'text that only resembles markup': { source: 'a < b && c > d, 2 * 3 * 4, $5 or $10, [x]' },
  'an underscore that one in later code could close': {
    source: 'Pass user_id and `class_`',
    telegram: 'Pass user_id and <code>class_</>',
    discord: 'Pass user\\_id and `class_`',
    plainText: 'Pass user_id and class_',
  },
  'a generic type': { source: 'List<String>', slack: 'List&lt;String>' },
  'a bare address': { source: 'See https://a.org/x_y_z.' },
  'a bare address with marks in it': { source: 'https://a.org/_a_/*b*/c', slack: '<https://a.org/_a_/*b*/c>' },
  'a link with spaces in its target, which is none': {
    source: '[x](not a url)',
    discord: '[x]\\(not a url)',
    slack: '[x]\\(not a url)',
  },
  TeX: {
    source: '$a*b*c$ and \\(x_i\\)',
    discord: '$a\\*b\\*c$ and \\\\(x\\_i\\\\)',
    slack: '$a\\*b\\*c$ and \\\\(x_i\\\\)',
  },
  'a formula whose lines look like a list and an underline': {
    source: '$$\na\n+ b\n=\nc\n$$',
    discord: '$$\na\n\\+ b\n\\=\nc\n$$',
    slack: '$$\na\n\\+ b\n\\=\nc\n$$',
  },
  'TeX with stars, padding or an environment': {
    source: '$z^*$, $w^*$, $ \\{1\\} $\n\\begin{align}a \\\\ b\\end{align}',
    discord: '$z^\\*$, $w^\\*$, $ \\\\{1\\\\} $\n\\begin{align}a \\\\\\ b\\end{align}',
    slack: '$z^\\*$, $w^\\*$, $ \\\\{1\\\\} $\n\\begin{align}a \\\\\\ b\\end{align}',
    whatsapp: '$z^·*·$, $w^·*·$, $ \\{1\\} $\n\\begin{align}a \\\\ b\\end{align}',
  },
  'an address with brackets, or in emphasis': {
    source: 'https://a.org/?b[0]=x_ *https://a.org/x*を',
    telegram: 'https://a.org/?b[0]=x_ <italic><text_link https://a.org/x>https://a.org/x</></>を',
    discord: 'https://a.org/?b[0]=x_ *<https://a.org/x>*を',
    slack: '<https://a.org/?b[0]=x_> *<https://a.org/x>·*を',
    whatsapp: 'https://a.org/?b[0]=x_ _https://a.org/x_ を',
    plainText: 'https://a.org/?b[0]=x_ https://a.org/xを',
  },
  'numbers that do not count up': {
    source: '1989. a\n1991. b\n1991. c',
    discord: '1989. a\n1991\\. b\n1991\\. c',
    slack: '1989. a\n1991) b\n1991. c',
  },
  'escaped marks': {
    source: '\\*not italic\\*',
    telegram: '*not italic*',
    whatsapp: '·*·not italic*',
    plainText: '*not italic*',
  },
  headings: {
    source: '## Two\n\n#### Four',
    telegram: '<bold>Two</>\n\n<bold>Four</>',
    discord: '## Two\n\n**Four**',
    whatsapp: '*Two*\n\n*Four*',
    plainText: 'Two\n\nFour',
  },
  'nested lists': {
    source: '- a\n  - b\n    1. c\n    1. d',
    telegram: '• a\n   ◦ b\n      1. c\n      2. d',
    discord: '- a\n  - b\n    1. c\n    2. d',
    slack: '- a\n  - b\n    1. c\n    2. d',
    whatsapp: '- a\n  ◦ b\n     1. c\n     2. d',
    plainText: '• a\n   ◦ b\n      1. c\n      2. d',
  },
  tasks: {
    source: '- [x] done\n- [ ] open',
    telegram: '☑ done\n☐ open',
    discord: '- ☑ done\n- ☐ open',
    whatsapp: '- ☑ done\n- ☐ open',
    plainText: '☑ done\n☐ open',
  },
  'a quote in a quote': {
    source: '> a\n> > b\n\nc',
    telegram: '<blockquote>a\nb</>\n\nc',
    discord: '> a\n> b\n\nc',
    whatsapp: '> a\n> b\n\nc',
  },
  'a link': {
    source: '[the docs](https://a.org/d)',
    telegram: '<text_link https://a.org/d>the docs</>',
    whatsapp: 'the docs (https://a.org/d)',
    plainText: 'the docs (https://a.org/d)',
  },
  'an image': {
    source: '![a cat](https://a.org/c.png)',
    telegram: '<text_link https://a.org/c.png>a cat</>',
    discord: '[a cat](https://a.org/c.png)',
    slack: '[a cat](https://a.org/c.png)',
    whatsapp: 'a cat (https://a.org/c.png)',
    plainText: 'a cat (https://a.org/c.png)',
  },
  'a rule': { source: 'a\n\n---\n\nb', others: 'a\n\n────────────\n\nb', slack: 'a\n\n***\n\nb' },
  'code in a list': {
    source: '1. Run:\n   ~~~sh\n   ls\n   ~~~',
    telegram: '1. Run:\n<pre sh>ls</>',
    discord: '1. Run:\n```sh\nls\n```',
    slack: '1. Run:\n   ```sh\n   ls\n   ```',
    whatsapp: '1. Run:\n```\nls\n```',
    plainText: '1. Run:\nls',
  },
  'a fence inside code': {
    source: '````\n```\n````',
    telegram: '<pre>```</>',
    discord: '```\n`·``\n```',
    whatsapp: '```\n`·``\n```',
    plainText: '```',
  },
  'tabs in code': {
    source: '```\nif a:\n\tb\tc\n```',
    telegram: '<pre>if a:\n    b   c</>',
    plainText: 'if a:\n\tb\tc',
  },
  'a narrow table, aligned by display width': {
    source: '| Name | n |\n| --- | ---: |\n| 雨雨雨 | 1 |\n| 🙂 | 20 |',
    telegram: '<pre>Name   |  n\n-------+---\n雨雨雨 |  1\n🙂     | 20</>',
    discord: '```\nName   |  n\n-------+---\n雨雨雨 |  1\n🙂     | 20\n```',
    whatsapp: '```\nName   |  n\n-------+---\n雨雨雨 |  1\n🙂     | 20\n```',
    plainText: 'Name | n\n• 雨雨雨: 1\n• 🙂: 20',
  },
  'a table with a line break in a cell': {
    source: '| Tool | Use |\n| --- | --- |\n| saw | cuts<br>wood |',
    telegram: 'Tool | Use\n• <bold>saw</>: cuts\n  wood',
    discord: 'Tool | Use\n- **saw**: cuts\n  wood',
    slack: '| Tool | Use |\n| --- | --- |\n| saw | cuts wood |',
    whatsapp: 'Tool | Use\n- *saw*: cuts\n  wood',
    plainText: 'Tool | Use\n• saw: cuts\n  wood',
  },
  mentions: {
    source: '@everyone <!channel> <@U123> /start',
    telegram: '<code>@everyone</> <!channel> <<code>@U123</>> <code>/start</>',
    discord: '@·everyone <!channel> <·@U123> /start',
    slack: '@everyone &lt;!channel> &lt;@U123> /start',
  },
  'a mention pieced together from markup': {
    source: '&#64;**here** &lt;!here>',
    telegram: '@<bold>·here</> <!here>',
    discord: '@**here** <!here>',
    slack: '@**here** &lt;!here>',
    whatsapp: '@*here* <!here>',
    plainText: '@here <!here>',
  },
  'control characters': { source: 'a\u001bb\u202ec\ud83d', others: 'abc\ufffd' },
  'a reply of markup alone': { source: '>', discord: '\\>', slack: '\\>', whatsapp: '·>' },
};

describe.each(Object.entries(CHANNELS))('%s', (id, channel) => {
  it.each(Object.entries(CASES))('writes %s', (_, expected) => {
    expect(sent(expected.source, channel, { math: 'source' })).toBe(expected[id] ?? expected.others ?? expected.source);
  });

  it('sends text that is nested too deeply', () => {
    expect(sent(`${'> - '.repeat(200)}deep`, channel)).toContain('deep');
  });

  it('keeps the cells that a stray pipe pushes past the header', () => {
    expect(sent('| a | b |\n|---|---|\n| 1 | x | y |', channel)).toMatch(/x \\?\| y/);
  });
});

describe('a table', () => {
  const table = (cell) => `| Key | Value |\n|---|---|\n| a | ${cell} |`;

  it('is ruled, then tight, then bullets, as it grows too wide for a phone', () => {
    expect(sent(table('x'.repeat(29)), discord)).toMatch(/^```\nKey \| Value\n----\+-/);
    expect(sent(table('x'.repeat(30)), discord)).toMatch(/^```\nKey {2}Value\n--- {2}-/);
    expect(sent(table('x'.repeat(31)), discord)).toBe(`Key | Value\n- **a**: ${'x'.repeat(31)}`);
  });

  it('gives a row a title, and its short cells one line', () => {
    const source =
      '| Year | Low | High | Note | Spare |\n|-|-|-|-|-|\n| 2020 | 1 | 9 | the driest of the decade | |\n| | 2 | | wet | |';
    expect(sent(source, discord)).toBe(
      'Year | Low | High | Note | Spare\n\nYear: **2020**\n- Low: 1 · High: 9\n- Note: the driest of the decade\n\n- Low: 2 · Note: wet',
    );
  });

  it('keeps its columns when code in a cell holds a pipe', () => {
    expect(sent('| Type | Use |\n|-|-|\n| `a || b` | c |', plainText)).toBe('Type | Use\n• a || b: c');
  });

  it('becomes bullets on request', () => {
    expect(sent(table('b'), discord, { tables: 'bullets' })).toBe('Key | Value\n- **a**: b');
  });
});

describe('what a client would misread', () => {
  const url = 'https://a.org/d';

  it.each(
    [
      ['discord', 'lists of two kinds', '1. a\n- b\n2. c', '1. a\n\n- b\n\n2. c'],
      ['discord', 'such lists within a list', '- a\n  1. b\n  - c', '- a\n  1. b\n  \n  - c'],
      ['discord', 'a dot that begins a line of text', 'a<br>• b', 'a\n• b'],
      ['discord', 'a heading that ends in #', '## Learning C#', '## Learning C# #'],
      ['discord', 'a label with an emoji', `[Go 🎉](${url})`, `Go 🎉 (${url})`],
      ['discord', 'a label that would need an escape', `[a\\*b](${url})`, `a\\*b (${url})`],
      ['discord', 'labels that need none', `[1. Intro](${url}) [user_id](${url}) [[2]](${url})`],
      [
        'discord',
        'a channel, a time and an emoji',
        '<#100000000000000009> <t:1900000000:R> <:a_gem:100000000000000008>',
      ],
      ['discord', 'text that touches an address', `(${url})を`, `(<${url}>)を`],
      ['slack', 'wide punctuation beside a mark', '**70%**、「**(a)**」', '**70%·**、「**·(a)·**」'],
      ['slack', 'an address in bold', `**Open ${url}**`, `**Open <${url}>**`],
      ['slack', 'text that touches an address', `(${url})を`, `(<${url}>)を`],
      ['slack', 'a channel and a date', '<#C0123ABC> <!date^1900000000^{date_short}|in March>'],
      ['slack', 'code that only resembles a mention', '`List<@NonNull String>` `<#if x>`'],
      [
        'slack',
        'a tag with an address in it',
        'See <img src="https://a.com/b"> here',
        'See &lt;img src="<https://a.com/b>"> here',
      ],
      ['slack', 'a mention in code', '`<@U123|al b> <!here>`', '`<·@U123|al b> <·!here>`'],
      ['whatsapp', 'code that touches a word', '先に`npm test`で', '先に·`npm test`·で'],
      ['whatsapp', 'text that touches an address', `(${url})を`, `(${url}) を`],
      ['whatsapp', 'code in a quote', '> Run:\n> ```\n> ls\n> ```', '> Run:\n```\nls\n```'],
      ['whatsapp', 'a word that touches an address with no scheme', '**www.a.com**x', '*www.a.com* x'],
      ['whatsapp', 'marks in an address with no scheme', 'www.example.com/_a_/b'],
      [
        'telegram',
        'words that begin like a mention',
        '@types/node, /index.html.',
        '<code>@types/node</>, <code>/index.html</>.',
      ],
    ].map(([id, what, source, expected = source]) => [id, what, source, expected]),
  )('on %s: %s', (id, _, source, expected) => {
    expect(sent(source, CHANNELS[id])).toBe(expected);
  });
});
