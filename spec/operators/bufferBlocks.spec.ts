import { from, pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { bufferBlocks } from '../../operators/bufferBlocks.js';
import type { BufferBlocksOptions } from '../../lib/blocks/options.js';
import { block, collect, delta, expectMarbles, lastBlock, texts, withoutSeams } from '../support/marbles.js';
import { refusalCases, replyInputCases, stockCases } from './stockCases.js';

const buffer = (options?: BufferBlocksOptions) => pipe(bufferBlocks(options), withoutSeams());
const split = (text: string, options?: BufferBlocksOptions) => texts(collect(from(text).pipe(buffer(options))).values);

const eager = { minChars: 1, maxChars: 100 };
const values = {
  a: 'One.',
  b: delta('Two.'),
  c: 'Three.',
  n: '\n',
  p: '\n\n',
  A: block('One.'),
  X: lastBlock('One.'),
  Y: lastBlock('Two.'),
};

describe('bufferBlocks', () => {
  stockCases(buffer(eager), ['One.\n\n', 'Two', '.'], [values.A, values.Y]);
  replyInputCases(bufferBlocks(), ({ text }) => text);

  it('emits at a paragraph break once the next paragraph has begun', () =>
    expectMarbles(buffer(eager), {
      source: '-a-p-b-|',
      result: '-----A-(Y|)',
      values,
    }));

  it('passes over a break below minChars', () =>
    expectMarbles(buffer({ minChars: 8 }), {
      source: '-a-p-b-p-c-|',
      result: '---------A-(B|)',
      values: { ...values, A: block('One.\n\nTwo.'), B: lastBlock('Three.') },
    }));

  it('marks a block as last even when blank lines follow it', () =>
    expectMarbles(buffer(eager), {
      source: '-a-p-p-t-|',
      result: '-------X-|',
      values,
    }));

  it('has no timer', () =>
    expectMarbles(buffer(eager), {
      source: '-a- 60s -|',
      result: '--- 60s -(X|)',
      values,
    }));

  it('hands on the text it holds before an error', () =>
    expectMarbles(buffer(), {
      source: '-a-#',
      result: '---(X#)',
      values,
    }));

  it('emits nothing for a blank reply, for reasoning or for tools', () =>
    expectMarbles(buffer(), {
      source: '-r-p-t-s-f-n-m-|',
      result: '---------------|',
      values,
    }));

  describe('breakOn', () => {
    it.for([
      ['text_end', '-a-t-b-|'],
      ['message_end', '-a-m-b-|'],
      ['tool_start', '-a-s-b-|'],
    ] as const)('by default, flushes at %s whatever the size', ([, source]) =>
      expectMarbles(buffer(), { source, result: '---X---(Y|)', values }),
    );

    it('with message_end, emits nothing before then', () =>
      expectMarbles(buffer({ minChars: 1, maxChars: 6, breakOn: 'message_end' }), {
        source: '-a-p-b-t-m----|',
        result: '---------(AY)-|',
        values,
      }));

    it('with message_end, joins text parts that fit by a blank line', () =>
      expectMarbles(buffer({ breakOn: 'message_end' }), {
        source: '-a-t-b-m-a-|',
        result: '-------A---(X|)',
        values: { ...values, A: lastBlock('One.\n\nTwo.') },
      }));

    it('with message_end, keeps text parts apart that do not fit', () =>
      expectMarbles(buffer({ maxChars: 9, breakOn: 'message_end' }), {
        source: '-a-t-b-m----|',
        result: '-------(XY)-|',
        values,
      }));

    it('with message_end, hands on the text it holds before an error', () =>
      expectMarbles(buffer({ breakOn: 'message_end' }), {
        source: '-a-t-#',
        result: '-----(X#)',
        values,
      }));
  });

  describe('breakPreference', () => {
    it.for([
      ['paragraph', ['It rains. We stay.\nTea is on.', 'Come in.']],
      ['newline', ['It rains. We stay.', 'Tea is on.', 'Come in.']],
      ['sentence', ['It rains.', 'We stay.', 'Tea is on.', 'Come in.']],
    ] as const)('cuts at each %s or better', ([breakPreference, expected]) => {
      expect(split('It rains. We stay.\nTea is on.\n\nCome in.', { ...eager, breakPreference })).toEqual(expected);
    });

    it('emits at a line break once the next line has begun', () =>
      expectMarbles(buffer({ ...eager, breakPreference: 'newline' }), {
        source: '-a-n-b-|',
        result: '-----A-(Y|)',
        values,
      }));
  });

  describe('sizes', () => {
    const code = '```js\nfirst();\nsecond();\n```';

    it('takes the best break on reaching maxChars, even below minChars', () =>
      expectMarbles(buffer({ minChars: 20, maxChars: 30 }), {
        source: '-a-p-b-c-|',
        result: '-------A-(B|)',
        values: { ...values, b: 'This one runs on', c: ' for a while.', B: lastBlock('This one runs on for a while.') },
      }));

    it('by default, emits at the first paragraph break from 800 characters, and within 1200', () => {
      const lengths = (text: string) => split(text).map(({ length }) => length);
      expect(lengths(`${'x'.repeat(300)}\n\n`.repeat(4))).toEqual([904, 300]);
      expect(lengths('x'.repeat(1300))).toEqual([1200, 100]);
    });

    it('lets a lone maxChars lower minChars', () => {
      expect(split('One.\n\nTwo.', { maxChars: 5 })).toEqual(['One.', 'Two.']);
    });

    it('lets a lone maxCodeChars lower maxChars', () => {
      expect(split('One.\n\nTwo.', { maxCodeChars: 5 })).toEqual(['One.', 'Two.']);
    });

    it('closes and reopens a code block that passes maxChars', () => {
      expect(split(code, { maxChars: 20 })).toEqual(['```js\nfirst();\n```', '```js\nsecond();\n```']);
    });

    it('lets a code block run to maxCodeChars', () => {
      expect(split(code, { maxChars: 20, maxCodeChars: 40 })).toEqual([code]);
    });
  });

  refusalCases(bufferBlocks, [
    [{ minChars: -1 }, 'minChars'],
    [{ minChars: 600, maxChars: 500 }, 'minChars'],
    [{ maxChars: 0 }, 'maxChars'],
    [{ maxChars: NaN }, 'maxChars'],
    [{ maxCodeChars: 1.5 }, 'maxCodeChars'],
    [{ maxChars: 500, maxCodeChars: 400 }, 'maxCodeChars'],
    [{ breakPreference: 'word' }, 'breakPreference'],
    [{ breakOn: 'tool_end' }, 'breakOn'],
  ]);
});
