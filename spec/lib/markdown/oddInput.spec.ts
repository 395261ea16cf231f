import { describe, expect, it } from 'vitest';
import { markdown } from '../../../index.js';
import { see } from '../../support/judge.js';
import { blocks, chunks, messagesOf, texts, updates } from './run.js';

const shown = (messages: string[]) => texts(messages.flatMap(see)).join('');

describe.each([
  ['chunkText', chunks],
  ['bufferBlocks', (reply: string, limit: number) => blocks(reply.split(''), { minChars: limit, maxChars: limit })],
  [
    'toDraftUpdates',
    (reply: string, textChunkLimit: number) =>
      texts(messagesOf(updates(reply.split(''), markdown, { textChunkLimit }))),
  ],
])('%s', { timeout: 60_000 }, (_, split) => {
  it.each(['', ' ', '\n\n', ' \t\r\n \n', '\ufeff', '\ufeff\n'])('gives nothing for the blank reply %j', (reply) => {
    expect(split(reply, 10)).toEqual([]);
  });

  it('reads CRLF as one line ending', () => {
    expect(split('1. one\r\n1. two\r\n\r\nThe end.\r\n', 9)).toEqual(['1. one', '2. two', 'The end.']);
  });

  it('drops a byte order mark, and reads the markup after it', () => {
    expect(split('\ufeff1. one\n1. two', 9)).toEqual(['1. one', '2. two']);
  });

  it('leaves an unclosed fence at the end as it was written', () => {
    expect(split('```js\none();', 100)).toEqual(['```js\none();']);
    expect(split('```js\none();\nanother();', 20)).toEqual(['```js\none();\n```', '```js\nanother();']);
  });

  it('keeps surrogate pairs whole', () => {
    expect(split('🙂🙂🙂', 3)).toEqual(['🙂', '🙂', '🙂']);
  });

  it('cuts a word of 100,000 characters at the limit', () => {
    expect(split('x'.repeat(100_000), 4000)).toEqual(Array.from({ length: 25 }, () => 'x'.repeat(4000)));
  });

  it.each([
    ['quotes', `${'> '.repeat(5000)}deep`],
    ['lists on one line', `${'- '.repeat(5000)}deep`],
    ['indented lists', `${Array.from({ length: 200 }, (_line, depth) => `${'  '.repeat(depth)}- x`).join('\n')} deep`],
    ['emphasis', `${'*x _x '.repeat(1000)}deep${' x_ x*'.repeat(1000)}`],
    ['brackets', `${'['.repeat(5000)}deep${']'.repeat(5000)}`],
  ])('delivers the text in very deep %s', (_kind, reply) => {
    const messages = split(reply, 500);
    expect(messages.join('').replaceAll(/[^a-z]/g, '')).toBe(reply.replaceAll(/[^a-z]/g, ''));
    expect(messages.filter((message) => message.length > 500)).toEqual([]);
  });

  it.each([
    ['a fence', '```python\nprint(1)\n```', '```pythonprint(1)```'],
    ['a link', '[report](https://example.com/r)', '[report](https://example.com/r)'],
  ])('shows the source of %s that the limit cannot hold', (_kind, reply, source) => {
    const messages = split(reply, 8);
    expect(shown(messages)).toBe(source);
    expect(messages.filter((message) => message.length > 8)).toEqual([]);
  });

  it('sends a grapheme at a time at a limit of 1', () => {
    expect(split('ab 🙂', 1)).toEqual(['a', 'b', '🙂']);
  });
});
