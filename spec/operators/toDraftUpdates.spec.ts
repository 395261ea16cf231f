import { concat, NEVER, of, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { markdown } from '../../channels/markdown/channel.js';
import { defineChannel } from '../../lib/model/channel.js';
import { chunkText } from '../../lib/chunks/chunkText.js';
import type { DraftOptions } from '../../lib/drafts/options.js';
import { toDraftUpdates } from '../../operators/toDraftUpdates.js';
import { streamTokens } from '../../testing/index.js';
import { collect, draft, expectMarbles, message, texts } from '../support/marbles.js';
import { refusalCases, replyInputCases, stockCases } from './stockCases.js';

const drafts = (options?: DraftOptions) => toDraftUpdates(markdown, { throttleMs: 4, ...options });

/** The updates for `text`, in tokens that come far enough apart for each to be shown. */
function updatesFor(text: string, options?: DraftOptions, tokenChars = 1) {
  const slowly = streamTokens(text, { tokensPerSecond: 100, tokenChars });
  const { values } = collect(slowly.pipe(drafts(options)));
  const only = (type: string) => texts(values.filter((update) => update.type === type));
  return { all: values, drafts: only('draft'), messages: only('message') };
}

const values = {
  a: 'One',
  b: ' two',
  c: ' six',
  p: '\n\n',
  A: draft('One'),
  B: draft('One two'),
  C: draft('One two six'),
  X: message('One'),
  Y: message('One two'),
  Z: message('One two six'),
};

describe('toDraftUpdates', () => {
  stockCases(drafts(), ['One', ' two', ' six'], [values.A, values.Z]);
  replyInputCases(drafts(), ({ type, text }) => (type === 'message' ? text : ''));

  it('grows a draft, and makes it final on completion', () =>
    expectMarbles(drafts(), {
      source: '-a----b----c-|',
      result: '-A----B----C-(Z|)',
      values,
    }));

  it('sends the first draft with the first visible character', () =>
    expectMarbles(drafts(), {
      source: '-r-p-a-|',
      result: '-----A-(X|)',
      values,
    }));

  it('sends nothing for a blank reply', () =>
    expectMarbles(drafts(), {
      source: '-p-t-p-|',
      result: '-------|',
      values,
    }));

  it('sends no draft that is unchanged', () =>
    expectMarbles(drafts(), {
      source: '-a----p------|',
      result: '-A-----------(X|)',
      values,
    }));

  it('makes the text so far final before an error', () =>
    expectMarbles(drafts(), {
      source: '-ab#',
      result: '-A-(Y#)',
      values,
    }));

  it.for([
    ['text_end', '-a-t---a-|'],
    ['message_end', '-a-m---a-|'],
    ['tool_start', '-a-s-f-a-|'],
  ] as const)('emits a message at %s and starts afresh', ([, source]) =>
    expectMarbles(drafts(), { source, result: '-A-X---A-(X|)', values }),
  );

  it('emits what the channel renders', () =>
    expectMarbles(toDraftUpdates(defineChannel({ ...markdown, render: (text) => ({ text: text.toUpperCase() }) })), {
      source: '-a-|',
      result: '-A-(X|)',
      values: { a: 'One', A: draft('ONE'), X: message('ONE') },
    }));

  describe('throttling', () => {
    it('shows the newest text when throttleMs has passed', () =>
      expectMarbles(drafts(), {
        source: '-abc-----|',
        result: '-A---C---(Z|)',
        values,
      }));

    it('counts throttleMs from the latest draft', () =>
      expectMarbles(drafts(), {
        source: '-a-b--c----|',
        result: '-A---B---C-(Z|)',
        values,
      }));

    it('never makes a message wait, and sends no stale draft after it', () =>
      expectMarbles(drafts(), {
        source: '-abt------|',
        result: '-A-Y------|',
        values,
      }));

    it('goes on throttling across a message', () =>
      expectMarbles(drafts(), {
        source: '-ata---|',
        result: '-AX--A-(X|)',
        values,
      }));

    it('waits a second by default', () =>
      expectMarbles(toDraftUpdates(markdown), {
        source: 'ab 998ms --|',
        result: 'A- 998ms B-(Y|)',
        values,
      }));

    it('shows every change with a throttleMs of 0', () =>
      expectMarbles(drafts({ throttleMs: 0 }), {
        source: '-abc-|',
        result: '-ABC-(Z|)',
        values,
      }));

    it('takes its time from the scheduler it is given', () => {
      const scheduler = new VirtualTimeScheduler();
      const times: number[] = [];
      concat(of('One', ' two'), NEVER)
        .pipe(toDraftUpdates(markdown, { throttleMs: 7 }, scheduler))
        .subscribe(() => times.push(scheduler.now()));
      scheduler.flush();
      expect(times).toEqual([0, 7]);
    });
  });

  describe('at the limit', () => {
    it('emits a message, which may be shorter than its draft, and opens the next draft with the rest', () =>
      expectMarbles(drafts({ textChunkLimit: 12 }), {
        source: '-a----b----c------|',
        result: '-A----B----(XC)---(Y|)',
        values: {
          ...values,
          b: '\n\nTwo',
          c: ' and six',
          B: draft('One\n\nTwo'),
          C: draft('Two and six'),
          Y: message('Two and six'),
        },
      }));

    it.for(['partial', 'block'] as const)('rolls a long reply over with no text repeated, in %s mode', (mode) => {
      const paragraphs = Array.from({ length: 90 }, (_, index) => `Point ${index} ${'goes on, '.repeat(10)}ends.`);
      const reply = paragraphs.join('\n\n');
      const updates = updatesFor(reply, { mode }, 20);

      expect(updates.messages).toEqual(texts(chunkText(reply, markdown)));
      expect(updates.messages.join('\n\n')).toBe(reply);
      expect(updates.drafts.filter((text) => text.length > 4000)).toEqual([]);
      // Each of the three messages had drafts of its own, which began where the message before it ended.
      const openings = (shown: string[]) => new Set(shown.map((text) => text.slice(0, 8)));
      expect(updates.messages).toHaveLength(3);
      expect(openings(updates.drafts)).toEqual(openings(updates.messages));
    });

    it('keeps a draft within the limit with the markup that closes it', () => {
      const updates = updatesFor('**one two six ten**\n\n```js\nfirst();\nsecond();\n```', { textChunkLimit: 20 });
      expect(updates.drafts).not.toEqual([]);
      expect(texts(updates.all).filter((text) => text.length > 20)).toEqual([]);
    });

    it('keeps to maxLinesPerMessage', () => {
      const updates = updatesFor('a\nb\nc', { maxLinesPerMessage: 2 });
      expect(updates.messages).toEqual(['a\nb', 'c']);
      expect(updates.drafts).not.toContain('a\nb\nc');
    });

    it('makes a message of each paragraph in newline mode', () => {
      expect(updatesFor('One.\n\nTwo.', { chunkMode: 'newline' }, 6).all).toEqual([
        draft('One.'),
        message('One.'),
        draft('Two.'),
        message('Two.'),
      ]);
    });
  });

  describe('half-written markup', () => {
    const table = '| a | b |\n|---|---|\n| 1 | 2 |';

    it.for([
      ['closes bold', 'This is **imp', 'This is **imp**'],
      ['closes bold before a space', 'This is **very ', 'This is **very**'],
      ['finishes half a closer', 'This is **big*', 'This is **big**'],
      ['hides an opener with nothing after it', 'This is **', 'This is'],
      ['closes inline code', 'Run `npm i', 'Run `npm i`'],
      ['closes a fence', '```js\nfirst(', '```js\nfirst(\n```'],
      ['finishes half a closing fence', '```js\nfirst();\n``', '```js\nfirst();\n```'],
      ['shows only the label of a link', 'See [label](https://exa', 'See label'],
      ['hides a lone table row', 'Sizes:\n\n| a | b', 'Sizes:'],
      ['hides an unfinished table row', `${table}\n| 3 |`, table],
      ['hides half a surrogate pair', 'Hi \ud83d', 'Hi'],
      ['leaves arithmetic alone', 'It is 5 * 3', 'It is 5 * 3'],
      ['leaves a name with underscores alone', 'Use snake_case', 'Use snake_case'],
    ] as const)('in a draft, %s', ([, written, shown]) => {
      expect(updatesFor(written, {}, Infinity).drafts).toEqual([shown]);
    });

    it('never flashes a mark while bold is written', () => {
      expect(updatesFor('**ab** c').drafts).toEqual(['**a**', '**ab**', '**ab** c']);
    });

    it.for(['It is 5 * 3', 'This is **imp', 'See [label](https://exa', '| a | b'])(
      'never repairs the final text %j',
      (text) => {
        expect(updatesFor(text).messages).toEqual([text]);
      },
    );
  });

  describe('block mode', () => {
    it('grows the draft by whole blocks', () =>
      expectMarbles(drafts({ mode: 'block', blocks: { minChars: 1 } }), {
        source: '-a-p-a-b-p-a-|',
        result: '-----A-----B-(Z|)',
        values: { ...values, B: draft('One\n\nOne two'), Z: message('One\n\nOne two\n\nOne') },
      }));

    it('takes blocks of 200 characters or more by default', () => {
      const { drafts: shown } = updatesFor(`${'x'.repeat(120)}\n\n`.repeat(5), { mode: 'block' });
      expect(shown.map(({ length }) => length)).toEqual([242, 486]);
    });
  });

  refusalCases(drafts, [
    [{ mode: 'live' }, 'mode'],
    [{ status: 'yes' }, 'status'],
    [{ throttleMs: -1 }, 'throttleMs'],
    [{ throttleMs: NaN }, 'throttleMs'],
    [{ mode: 'block', blocks: { minChars: 9, maxChars: 5 } }, 'minChars'],
    [{ textChunkLimit: 0 }, 'textChunkLimit'],
    [{ maxLinesPerMessage: -1 }, 'maxLinesPerMessage'],
    [{ chunkMode: 'word' }, 'chunkMode'],
  ]);
});
