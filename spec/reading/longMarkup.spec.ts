import { filter, from, map, take } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { chunkText, discord, markdown, streamReply, telegram } from '../../index.js';
import { collect, marbles, texts } from '../support/marbles.js';

const MODES = ['draft', 'blocks', 'final'] as const;
const tokens = (text) => text.match(/[^]{1,40}/g);
const updates = (text, channel, mode) =>
  collect(from(tokens(text)).pipe(streamReply(channel, { loops: 'allow', mode }))).values;
const sent = (text, channel, mode) => texts(updates(text, channel, mode).filter(({ type }) => type === 'message'));

describe('long markup', () => {
  it('pairs emphasis and a label at any distance within a message', () => {
    const words = 'many words '.repeat(150).trim();
    const [message] = chunkText(`So *${words}* and [${words}](https://example.com/).`, telegram);
    expect(message?.text).toBe(`So ${words} and ${words}.`);
    expect(message?.entities?.map(({ type }) => type)).toEqual(['italic', 'text_link']);
  });

  describe.each(MODES)('in %s mode', (mode) => {
    it('keeps a whole paragraph in bold across messages', () => {
      const messages = sent(`**${'Some words here. '.repeat(200)}End.**`, discord, mode);
      expect(messages.length).toBeGreaterThan(1);
      for (const text of messages) expect(text).toMatch(/^\*\*[\w .]+\*\*$/);
    });

    it('cuts a formula between its rows', () => {
      const numbers = Array.from({ length: 200 }, (_, index) => index);
      const rows = numbers.map((number) => String.raw`y &= \frac{a + ${number}}{b}`).join(' \\\\\n');
      const messages = sent(`\\[\n\\begin{aligned}\n${rows}\n\\end{aligned}\n\\]`, discord, mode);
      expect(messages.length).toBeGreaterThan(1);
      expect(messages.join('\n').split('\n')).toEqual(numbers.map((number) => `y = (a + ${number})/b`));
    });

    it('cuts a formula of one line between its terms', () => {
      const messages = sent(`$$${String.raw`\frac{a + b}{c} + `.repeat(400)}1$$`, telegram, mode);
      expect(messages.length).toBeGreaterThan(1);
      expect(messages.join('').replaceAll(/[ \u2060]/g, '')).toBe(`${'(a+b)/c+'.repeat(400)}1`);
    });

    it.each([5000, 10_000])('gives the label, then an address of %i characters', (length) => {
      const address = `https://example.com/${'a'.repeat(length)}`;
      const [first, ...rest] = sent(`See [the report](${address}) here.`, telegram, mode);
      expect(first).toBe('See the report');
      expect(rest.join('').replace(') ', ')')).toBe(`(${address})here.`);
    });

    it('keeps a link whole that fits a message', () => {
      const link = `[the report](https://example.com/${'a'.repeat(1500)})`;
      expect(sent(`See ${link} here.`, markdown, mode)).toContainEqual(expect.stringContaining(link));
    });

    it.each([telegram, markdown])('shows nothing of a long data address on $id', (channel) => {
      const image = `![chart](data:image/png;base64,${'QUJD'.repeat(2000)})`;
      const reply = `See ${image} here.\n\n- **${image}**\n\n| a | b |\n|-|-|\n| ${image} | end |`;
      expect(texts(updates(reply, channel, mode)).filter((text) => text.includes('QUJD'))).toEqual([]);
      expect(sent(reply, channel, mode).join(' ')).toMatch(/See.*chart.*here.*chart.*chart.*end/s);
    });
  });

  it('sets the parts of a formula that cannot be converted as code, with every backslash', () => {
    const messages = chunkText(`\\[ ${String.raw`\unheardof{x} \\ `.repeat(300)}\\unheardof{y} \\]`, telegram);
    expect(messages.map(({ entities }) => entities?.map(({ type }) => type))).toEqual([['code'], ['code']]);
    expect(texts(messages).join(' ')).toBe(`${String.raw`\unheardof{x} \\ `.repeat(300)}\\unheardof{y}`);
  });
});

describe.each([
  { stray: 'Range [0, 1)', channel: discord, blocks: '-----(A|)', filler: '\nA short line of text.'.repeat(110) },
  { stray: 'Match *.js', channel: telegram, blocks: '----(A|)', filler: ' A sentence goes on.'.repeat(300) },
  { stray: 'Match *js', channel: telegram, blocks: '----(A|)', filler: ' A sentence goes on.'.repeat(300) },
])('a stray opener in "$stray"', ({ stray, channel, blocks, filler }) => {
  // The paragraph never ends, so whatever shows did not wait for that.
  const values = { a: stray, b: filler, c: ' More.', d: ' Last.' };
  const lastWord = map(({ text }) => text.split(' ').at(-1));

  it(
    'does not freeze the preview',
    marbles((m) => {
      const reply = streamReply(channel, { loops: 'allow', mode: 'draft', draft: { throttleMs: 1 } });
      const previews = m.cold('a---b---c---d---', values).pipe(
        reply,
        filter(({ type }) => type === 'draft'),
        lastWord,
      );
      m.expect(previews).toBeObservable('A---B---C---D---', {
        A: expect.any(String),
        B: filler.split(' ').at(-1),
        C: 'More.',
        D: 'Last.',
      });
    }),
  );

  it(
    'does not hold blocks',
    marbles((m) => {
      const reply = streamReply(channel, { loops: 'allow', mode: 'blocks', coalesce: { minChars: 1, idleMs: 1 } });
      const first = m.cold('a---b-------', values).pipe(
        reply,
        take(1),
        map(({ text }) => text.split(' ')[0]),
      );
      m.expect(first).toBeObservable(blocks, { A: stray.split(' ')[0] });
    }),
  );
});
