import { describe, expect, it } from 'vitest';
import type { Entity } from '../../lib/model/messages.js';
import * as discord from './discord.js';
import * as plainText from './plainText.js';
import * as slack from './slack.js';
import * as telegram from './telegram.js';
import { acceptsUrl } from './telegramUrl.js';
import * as whatsapp from './whatsapp.js';

const kinds = (violations: string[]) => violations.map((violation) => violation.split(':')[0]);
const at = (type: string, offset: number, length: number, url?: string): Entity => ({
  type,
  offset,
  length,
  ...(url && { url }),
});

describe.each(Object.entries({ telegram, discord, slack, whatsapp, plainText }))('%s', (_name, platform) => {
  it.each([
    ['', 'blank'],
    [' \n\u00a0\u200b', 'blank'],
    ['a\ud83d', 'lone surrogate'],
  ])('refuses %j', (text, kind) => {
    expect(kinds(platform.violations({ text }))).toEqual([kind]);
  });
});

it.each([
  ['telegram', telegram, '🙂', 4096],
  ['discord', discord, '🙂', 2000],
  ['slack', slack, '雨', 4000],
  ['whatsapp', whatsapp, '🙂', 2048],
])('%s counts length in its own unit', (_name, platform, character, most) => {
  expect(platform.violations({ text: character.repeat(most) })).toEqual([]);
  expect(kinds(platform.violations({ text: `${character.repeat(most)}a` }))).toEqual(['too long']);
});

it.each(Object.entries({ discord, slack, whatsapp, plainText }))('%s takes no entities', (_name, platform) => {
  expect(kinds(platform.violations({ text: 'a', entities: [at('bold', 0, 1)] }))).toEqual(['entities']);
});

describe('telegram', () => {
  const url = 'https://example.com/';

  it.each<[string, string, Entity[]]>([
    ['entity out of bounds', 'abc', [at('bold', 1, 3)]],
    ['entity out of bounds', 'abc', [at('bold', 1, 0)]],
    ['entity edge in a surrogate pair', '🙂', [at('bold', 0, 1)]],
    ['unknown entity', 'abc', [at('heading', 0, 3)]],
    ['bad nesting', 'abc', [at('bold', 0, 2), at('italic', 1, 2)]],
    ['bad nesting', 'abc', [at('bold', 0, 3), at('code', 1, 1)]],
    ['bad nesting', 'abc', [at('pre', 0, 3), at('bold', 1, 1)]],
    ['bad nesting', 'abc', [at('text_link', 0, 3, url), at('code', 0, 3)]],
    ['bad nesting', 'abc', [at('blockquote', 0, 3), at('blockquote', 1, 1)]],
    ['too many entities', 'a'.repeat(101), Array.from({ length: 101 }, (_, index) => at('bold', index, 1))],
    ['too much link data', 'abc', [at('text_link', 0, 3, url + 'a'.repeat(9500))]],
    ['refused URL', 'abc', [at('text_link', 0, 3, '/docs')]],
    ['mention', 'abc', [at('text_link', 0, 3, 'tg://user?id=1')]],
    ['mention', 'Ask @alice', [at('bold', 4, 6)]],
    ['command', 'Send /start.', []],
    ['control character', 'a\tb', [at('pre', 0, 3)]],
    ['deleted character', 'a\u2028b', []],
    ['trimmed indentation', '  a', []],
  ])('finds: %s (%#)', (kind, text, entities) => {
    expect(kinds(telegram.violations({ text, entities }))).toEqual([kind]);
  });

  it.each<[string, Entity[]]>([
    ['a@example.com, and/or /usr/bin, </div>, @me, https://example.com/@alice', []],
    ['/start', [at('code', 0, 6)]],
    ['abc', [at('blockquote', 0, 3), at('code', 0, 1), at('bold', 1, 2), at('text_link', 1, 2, url)]],
  ])('accepts %j', (text, entities) => {
    expect(telegram.violations({ text, entities })).toEqual([]);
  });

  it('takes the URLs that TDLib takes', () => {
    const good = ['example.com', 'HTTP://a:b@例え.jp:8080/a b', 'http://[::1]/', 'tg://resolve?domain=a'];
    const bad = ['', '#top', 'http://localhost', 'ftp://a.com', 'http://a.com:0', 'http://a.com:x', 'http://a b.com'];
    expect([...good, ...bad].filter(acceptsUrl)).toEqual(good);
  });

  it('shows text as it is normalised', () => {
    expect(telegram.read({ text: '\n a\tb\r\n' })).toBe('a b');
  });
});

describe('discord', () => {
  it.each([
    ['ping', '@everyone'],
    ['ping', '\\@here'],
    ['ping', '<@123456789012345678>'],
    ['ping', '<@&123456789012345678>'],
    ['unmeant markup', '__init__'],
    ['unmeant markup', 'a || b || c'],
    ['refused URL', '[a](/docs)'],
    ['table', '| a |\n|---|'],
    ['deep heading', '#### a'],
    ['rule', 'a\n---'],
    ['image', '![a](https://example.com)'],
    ['task box', '- [ ] a'],
    ['tilde fence', '~~~js'],
    ['quote to the end', '>>> a'],
    ['merged lists', '1. a\n   b\n- c'],
  ])('finds: %s in %j, but not in code', (kind, text) => {
    expect(kinds(discord.violations({ text }))).toEqual([kind]);
    expect(discord.violations({ text: `\`\`\`\n${text}\n\`\`\`` })).toEqual([]);
  });

  it.each([
    ['## C#', 'C'],
    ['## C# #', 'C#'],
    ['[a\\.](https://example.com)', 'a\\.'],
    ['[🎉](https://example.com)', '[🎉](https://example.com)'],
    ['user_id `class_`', 'userid `class`'],
    ['<t:1:R>', '<t:1:R>'],
  ])('reads %j as the client does', (text, shown) => {
    expect(discord.read({ text })).toBe(shown);
  });

  it('reads its Markdown', () => {
    const content = { text: '# A\n## B\n- **b** \\* `*c*` 🙂\n> [d](https://example.com)' };
    expect(discord.read(content)).toBe('A\nB\n• b * *c* 🙂\nd');
    expect(discord.links(content)).toEqual(['https://example.com']);
  });
});

describe('slack', () => {
  it.each(['<!channel>', '\\<!here>', '<@U123|al>', '<!subteam^S1>'])('finds a ping in %j', (text) => {
    expect(kinds(slack.violations({ text }))).toEqual(['ping']);
    expect(slack.violations({ text: `\`${text}\` ${text.replace('<', '&lt;')}` })).toEqual([]);
  });

  it('takes only ASCII for punctuation outside a mark', () => {
    expect(slack.read({ text: '**70%**, **a**、**70%**、' })).toBe('70%, a、**70%**、');
  });

  it('counts headings and the text between them as blocks', () => {
    expect(slack.violations({ text: '# a\nb\n\nc\n'.repeat(25) })).toEqual([]);
    expect(slack.violations({ text: '# a\nb\n'.repeat(26) })).toEqual(['too many blocks: 52 of 50']);
  });

  it('reads standard Markdown', () => {
    const content = { text: '- [x] **a** &lt; `&lt;` [b](/c)\n\n**注意：**必ず' };
    expect(slack.read(content)).toBe('• ☑ a < &lt; b\n\n**注意：**必ず');
    expect(slack.links(content)).toEqual(['/c']);
  });
});

it.each([
  ['*_a_* ~b~ `*c*` ```\n_d_```', 'a b *c* _d_'],
  ['`a`で `b`\u200bで', '`a`で b\u200bで'],
  ['> ```\n> a\n> ```', '> a\n> '],
  ['www.example.com/_a_/b', 'www.example.com/_a_/b'],
  ['> a\n- b', 'a\n• b'],
  ['**a**', '*a*'],
  ['2 * 3 * 4, snake_case_name', '2 * 3 * 4, snake_case_name'],
  ['*\u200ba*', '*\u200ba*'],
  ['\u2060*a*', '\u2060*a*'],
  ['_https://example.com/_a_/b_', 'https://example.com/_a_/b'],
])('whatsapp reads %j', (text, shown) => {
  expect(whatsapp.read({ text })).toBe(shown);
});
