import { describe, expect, it } from 'vitest';
import { chunkText, defineChannel } from '../../../index.js';
import type { Channel } from '../../../index.js';
import { blocks, coalesced, updates } from './run.js';

const SHAPES = [
  ['paragraphs', '', 'One sentence here. And **another** one.\n\n'],
  ['one paragraph', '', 'words without end '],
  ['one word', '', 'x'],
  ['Japanese', '', '今日は雨が降っています。'],
  ['a list', '', '- an item\n  - and its child\n'],
  ['a code block', '```js\n', 'call(1, 2);\n'],
  ['a table', '| a | b |\n|---|---|\n', '| one | two |\n'],
];

/** How many characters a channel is asked to render and measure. */
function work(send: (channel: Channel) => void): number {
  let characters = 0;
  const render = (text: string) => {
    characters += text.length;
    return { text };
  };
  const measure = ({ text }: { text: string }) => {
    characters += text.length;
    return text.length;
  };
  send(defineChannel({ id: 'counting', textChunkLimit: 500, render, measure }));
  return characters;
}

describe.each(SHAPES)('a long reply of %s', { timeout: 60_000 }, (_, start, unit) => {
  const reply = (length: number) => (start + unit.repeat(Math.ceil(length / unit.length))).trimEnd();

  it('arrives whole from 200,000 tokens of one character', () => {
    const text = reply(200_000);
    const tokens = text.split('');
    expect(Math.max(...blocks(tokens, {}).map((block) => block.length))).toBeLessThanOrEqual(1200);
    expect(coalesced(tokens, {})).toEqual([text]);
  });

  it('costs chunkText rendering in proportion to its length', () => {
    const cost = (length: number) => work((channel) => chunkText(reply(length), channel));
    expect(cost(50_000) / cost(5000)).toBeLessThan(13);
  });

  it('costs a draft stream rendering in proportion to its length', () => {
    const cost = (length: number) => work((channel) => updates(reply(length).split(''), channel, { throttleMs: 100 }));
    expect(cost(50_000) / cost(5000)).toBeLessThan(13);
  });
});
