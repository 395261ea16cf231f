import fc from 'fast-check';
import { concat, defer, EMPTY, from, NEVER, of, throwError } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { chunkText, finalAnswerOnly, markdown, streamReply, telegram, wrapUp } from '../../index.js';
import { collect, events, expectMarbles, marbles, message, texts } from '../support/marbles.js';

const LENGTH = { type: 'message_end', finish: 'length' } as const;
const STOPPED = { type: 'message_end', finish: 'stopped' } as const;
const ENDINGS = {
  'a stop': (stop) => defer(() => (stop.abort(), NEVER)),
  'an error': () => throwError(() => new Error('Dropped')),
  'a stall': () => NEVER,
  'a refusal': () => of(events.t, { type: 'message_end', finish: 'refusal' }),
  'the token limit': () => of(LENGTH),
  'the token limit, after a text_end': () => of(events.t, LENGTH),
  completion: () => EMPTY,
};

function sent(inputs, ending: keyof typeof ENDINGS, options, channel = markdown) {
  const stop = new AbortController();
  const reply = concat(from(inputs), ENDINGS[ending](stop)).pipe(
    streamReply(channel, { ...options, signal: stop.signal, stallMs: 9000 }),
  );
  return texts(collect(reply).values.filter(({ type }) => type === 'message'));
}

describe('wrapUp', () => {
  it(
    'leaves the source at the signal, and ends the text',
    marbles((m) => {
      const stop = new AbortController();
      const source = m.cold('-a-b-c-d-|');
      m.scheduler.schedule(() => stop.abort(), 4);
      m.expect(source.pipe(wrapUp(stop.signal))).toBeObservable('-a-b(us|)', {
        a: 'a',
        b: 'b',
        u: events.u,
        s: STOPPED,
      });
      m.expect(source).toHaveSubscriptions('^---!');
    }),
  );

  it.for(['-a-b|', '-a#', '--'])('passes %s on if the signal never aborts', (source) =>
    expectMarbles(wrapUp(new AbortController().signal), { source, result: source }),
  );

  it(
    "ends a reply's pauses, though the model is done",
    marbles((m) => {
      const stop = new AbortController();
      const paced = { chunk: { chunkMode: 'newline' }, humanDelay: { minMs: 4, maxMs: 4 } } as const;
      const reply = of('a\n\nb\n\nc\n\nd').pipe(
        streamReply(markdown, { mode: 'final', ...paced, signal: stop.signal }),
      );
      m.scheduler.schedule(() => stop.abort(), 6);
      m.expect(reply).toBeObservable('a---b-(cd|)', Object.fromEntries('abcd'.split('').map((x) => [x, message(x)])));
    }),
  );
});

describe.for([{ mode: 'draft' }, { mode: 'blocks' }, { mode: 'final' }, { mode: 'draft', transform: String }] as const)(
  'text that is cut short, with %o',
  (options) => {
    describe.for(Object.keys(ENDINGS).slice(0, -1) as (keyof typeof ENDINGS)[])('by %s', (ending) => {
      it('ends with no markup half written, and nothing else hidden', () => {
        const mark = ending.includes('limit') ? '\n\n[…]' : '';
        for (const [text, shown] of [
          ['See [the report](https://exa', 'See the report'],
          ['The **most', 'The **most**'],
          ['Hi\n[note]', 'Hi\n[note]'],
          ['**See [1]', '**See [1]**'],
          ['In [0, 1) it is', 'In [0, 1) it is'],
          ['So $x^2$', 'So $x^2$'],
          ['So $\\frac{a', 'So'],
          ['Set $name', 'Set $name'],
          ['Learn C&D', 'Learn C&D'],
          ['Pi:\n\n3.14', 'Pi:\n\n3.14'],
          ['So\n|x| is 5', 'So\n|x| is 5'],
          ['Hi <thin', 'Hi'],
          ['Hi <|im_', 'Hi'],
          ['Done. <think>The secret', 'Done.'],
          ['Wait.\n<tool_call>{"name', 'Wait.'],
          ['Run:\n\n```sh\nrm -rf /tmp', 'Run:\n\n```sh\nrm -rf /tmp\n```'],
          ['```\nls \t', '```\nls\n```'],
          ['NO_RE', ''],
          ['<thin', ''],
          ['<think>Plan', ''],
        ] as const) {
          expect(sent(text.split(''), ending, options), text).toEqual(shown ? [shown + mark] : []);
        }
      });
    });

    it('sends no reasoning that a lone closer had just ended', () => {
      expect(sent(['Plan.</think>\n'], 'a stop', options)).toEqual([]);
    });

    it('keeps the answer that finalAnswerOnly holds, and its finish', () => {
      const inputs = ['Looking.', events.s, events.f, 'It is **4'];
      const filtered = { ...options, filter: finalAnswerOnly() };
      expect(sent(inputs, 'a stop', filtered)).toEqual(['It is **4**']);
      expect(sent(inputs, 'the token limit', filtered)).toEqual(['It is **4**\n\n[…]']);
    });

    it('marks a limit that is reported late, once', () => {
      const late = sent(['Half', events.t, events.r], 'the token limit', options);
      expect(late.join('\n\n')).toBe('Half\n\n[…]');
    });

    it.for([
      'def f(x):\n    """Adds one\n    to',
      '````md\n```js\nlet a',
      '- a\n\n  ```\n  b',
      '$$\nx +',
      '    a = 1;',
    ])('puts the mark outside the code of %j', (text) => {
      const last = chunkText(sent([text], 'the token limit', options).join('\n\n'), telegram).at(-1)!;
      expect(last.text).toMatch(/(^|\n)\[…]$/);
      for (const { offset, length } of last.entities ?? []) expect(offset + length).toBeLessThan(last.text.length - 2);
    });

    it('loses and repeats no word, and keeps to the limit, wherever the stop comes', () => {
      const gaps = fc.array(fc.constantFrom(' ', ' ', ' ', '. ', '\n', '\n\n', '\n\n- ', '\n\n## '), { maxLength: 60 });
      fc.assert(
        fc.property(gaps, fc.constantFrom('', '\n\n', '\n\n**', '\n\n-', '\n\n```'), (between, tail) => {
          const text = `${between.map((gap, n) => `w${n}${gap}`).join('')}w99${tail}`;
          const small = { ...options, chunk: { textChunkLimit: 40 }, blocks: { minChars: 5 } };
          const messages = sent(text.split(''), 'a stop', small);
          expect(messages.join(' ').match(/w\d+/g)).toEqual(text.match(/w\d+/g));
          expect(messages.filter(({ length }) => length > 40)).toEqual([]);
          expect(messages.at(-1)).toMatch(/w99$/);
        }),
        { seed: 12, numRuns: 80 },
      );
    });
  },
);

it('lets coalescing undo the cut before a block that broke off', () => {
  const options = { mode: 'blocks', blocks: { minChars: 1, breakPreference: 'sentence' } };
  expect(sent(['One is here. ', 'Two is **th'], 'a stop', options)).toEqual(['One is here. Two is **th**']);
});
