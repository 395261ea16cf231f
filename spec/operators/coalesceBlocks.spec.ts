import { concat, filter, from, NEVER, of, pipe, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { markdown } from '../../channels/markdown/channel.js';
import { bufferBlocks } from '../../operators/bufferBlocks.js';
import { chunkForChannel } from '../../operators/chunkForChannel.js';
import { coalesceBlocks } from '../../operators/coalesceBlocks.js';
import type { CoalesceBlocksOptions } from '../../lib/blocks/coalesceOptions.js';
import { humanDelay } from '../../operators/humanDelay.js';
import { mapBlocks } from '../../operators/mapBlocks.js';
import { block, collect, events, expectMarbles, lastBlock, message, texts, withoutSeams } from '../support/marbles.js';
import { blockInputCases, refusalCases, stockCases } from './stockCases.js';

const coalesce = (options?: CoalesceBlocksOptions) => pipe(coalesceBlocks(options), withoutSeams());

const values = {
  a: block('One.'),
  b: block('Two.'),
  c: block('Six.'),
  z: lastBlock('End.'),
  A: block('One.'),
  B: block('One.\n\nTwo.'),
  C: block('Six.'),
  Z: lastBlock('One.\n\nEnd.'),
};

describe('coalesceBlocks', () => {
  stockCases(
    coalesce({ maxChars: 10 }),
    [values.a, values.b, values.c, values.z],
    [values.B, lastBlock('Six.\n\nEnd.')],
  );
  blockInputCases(coalesceBlocks());

  it('joins blocks that were never one text by a blank line, and flushes on completion', () =>
    expectMarbles(coalesce(), {
      source: '-a-b-|',
      result: '-----(B|)',
      values,
    }));

  it('hands on what it holds before an error', () =>
    expectMarbles(coalesce(), {
      source: '-a-b-#',
      result: '-----(B#)',
      values,
    }));

  it('emits when the next block would pass maxChars', () =>
    expectMarbles(coalesce({ maxChars: 15 }), {
      source: '-a-b-c-|',
      result: '-----B-(C|)',
      values,
    }));

  it('passes on whole a block that is over maxChars by itself', () => {
    const merged = collect(of(values.a, values.b).pipe(coalesce({ maxChars: 3 })));
    expect(merged.values).toEqual([values.a, values.b]);
  });

  describe('timing', () => {
    it('emits after idleMs without a block, counted from the latest', () =>
      expectMarbles(coalesce({ minChars: 4, idleMs: 3 }), {
        source: '-a-b-----c----|',
        result: '------B-----C-|',
        values,
      }));

    it('waits through a pause while it holds less than minChars', () =>
      expectMarbles(coalesce({ minChars: 10, idleMs: 3 }), {
        source: '-a------b----|',
        result: '-----------B-|',
        values,
      }));

    it('emits a last block after idleMs, however short', () =>
      expectMarbles(coalesce({ idleMs: 3 }), {
        source: '-a-z------|',
        result: '------Z---|',
        values,
      }));

    it('takes an emptied last block for the end of the text before it', () =>
      expectMarbles(coalesce({ idleMs: 3 }), {
        source: '-a-z------z-|',
        result: '------Z-----|',
        values: { ...values, z: lastBlock(''), Z: lastBlock('One.') },
      }));

    it('sends a short note before a slow tool has finished', () =>
      expectMarbles(pipe(bufferBlocks(), coalesce()), {
        source: '-a-s 999ms - 59s f-b-|',
        result: '---- 999ms A 59s ----(B|)',
        values: { a: 'Let me check.', b: 'It is 5.', A: lastBlock('Let me check.'), B: lastBlock('It is 5.') },
      }));

    it('bounds the wait of the oldest text by maxWaitMs, under a steady trickle', () =>
      expectMarbles(coalesce({ idleMs: 4, maxWaitMs: 5 }), {
        source: '-a--b--a--b--c------|',
        result: '------B-----B-----C-|',
        values,
      }));

    it('counts maxWaitMs afresh for the block that did not fit', () =>
      expectMarbles(coalesce({ minChars: 15, maxChars: 15, maxWaitMs: 6 }), {
        source: '-a-b-c--------|',
        result: '-----B-----C--|',
        values,
      }));

    it('by default, holds a short block for five seconds', () =>
      expectMarbles(coalesce(), {
        source: 'a 4999ms --|',
        result: '- 4999ms A-|',
        values,
      }));

    it('takes its time from the scheduler it is given', () => {
      const scheduler = new VirtualTimeScheduler();
      const times: number[] = [];
      concat(of(values.z), NEVER)
        .pipe(coalesceBlocks({ idleMs: 7 }, scheduler))
        .subscribe(() => times.push(scheduler.now()));
      scheduler.flush();
      expect(times).toEqual([7]);
    });

    it('lets paragraphs stay apart in newline mode, each one paced', () =>
      expectMarbles(
        pipe(
          coalesceBlocks({ minChars: 1, idleMs: 3 }),
          chunkForChannel(markdown, { chunkMode: 'newline' }),
          humanDelay({ minMs: 4, maxMs: 4 }),
        ),
        {
          source: '-abc------------|',
          result: '------A---B---C-|',
          values: { ...values, A: message('One.'), B: message('Two.'), C: message('Six.') },
        },
      ));
  });

  describe('after bufferBlocks', () => {
    it.for([
      ['a sentence', 'This sentence runs on  and on, well past the size of a block.'],
      ['a word', 'x'.repeat(70)],
      ['Japanese', '今日は朝から雨が降っています。傘を持って出かけましょう。午後には晴れるそうです。'],
      ['bold text', 'It is **a very important thing to keep in mind** today.'],
      ['indented YAML', '```yaml\nserver:\n  port: 80\n\n  hosts:\n    - one\n    - two\n```'],
      ['a nested list', '1. First of all\n   - an inner item\n   - another one\n1. Second of all'],
      ['a quote', '> The first line of it\n> and the second line'],
      ['a table', '| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n| 5 | 6 |'],
      ['extra blank lines', 'The first paragraph.\n\n\n\nThe second paragraph.'],
    ] as const)('undoes a cut in %s exactly', ([, text]) => {
      const blocks = collect(from(text).pipe(bufferBlocks({ maxChars: 30 }))).values;
      expect(blocks.length).toBeGreaterThan(1);
      expect(collect(from(blocks).pipe(coalesce())).values).toEqual([lastBlock(text)]);
    });

    it('sends the text as a custom operator changed it', () => {
      const merged = of('The key is 1234.\n\nKeep it safe.').pipe(
        bufferBlocks({ minChars: 1 }),
        mapBlocks((text) => text.replace('1234', 'hidden')),
        coalesce(),
      );
      expect(texts(collect(merged).values)).toEqual(['The key is hidden.\n\nKeep it safe.']);
    });

    it('does not bring back a block that a custom operator dropped, or fuse its neighbours', () => {
      const merged = of('aaaaabbbbbccccc').pipe(
        bufferBlocks({ maxChars: 5 }),
        filter(({ text }) => text !== 'bbbbb'),
        coalesce(),
      );
      expect(texts(collect(merged).values)).toEqual(['aaaaa\n\nccccc']);
    });

    it('closes a fence that one text part left open before it adds the next', () => {
      const merged = of('```\ncode', events.t, 'Prose.').pipe(bufferBlocks(), coalesce());
      expect(texts(collect(merged).values)).toEqual(['```\ncode\n```\n\nProse.']);
    });

    it('undoes the cut before a block that joins two text parts', () => {
      const sentence = 'This sentence is cut in two.';
      const merged = of(sentence, events.t, 'Bye.').pipe(
        bufferBlocks({ maxChars: 20, breakOn: 'message_end' }),
        coalesce(),
      );
      expect(texts(collect(merged).values)).toEqual([`${sentence}\n\nBye.`]);
    });

    it('keeps the seams of what it merged, for a later merge', () => {
      const text = 'x'.repeat(40);
      const merged = of(text).pipe(bufferBlocks({ maxChars: 5 }), coalesceBlocks({ maxChars: 15 }), coalesce());
      expect(texts(collect(merged).values)).toEqual([text]);
    });
  });

  refusalCases(coalesceBlocks, [
    [{ minChars: -1 }, 'minChars'],
    [{ minChars: 600, maxChars: 500 }, 'minChars'],
    [{ maxChars: NaN }, 'maxChars'],
    [{ idleMs: -1 }, 'idleMs'],
    [{ idleMs: '1s' }, 'idleMs'],
    [{ maxWaitMs: NaN }, 'maxWaitMs'],
  ]);
});
