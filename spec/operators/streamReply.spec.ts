import { concatWith, from, NEVER, throwError, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { markdown } from '../../channels/markdown/channel.js';
import { defineChannel } from '../../lib/model/channel.js';
import { streamReply } from '../../operators/streamReply.js';
import { collect, draft, events, expectMarbles, message, texts } from '../support/marbles.js';
import { refusalCases, replyInputCases, stockCases } from './stockCases.js';

const MODES = ['draft', 'blocks', 'final'] as const;
const eager = { mode: 'blocks', blocks: { minChars: 1 }, coalesce: { idleMs: 1 } } as const;

const values = {
  a: 'One.\n\n',
  b: 'Two.',
  D: draft('One.'),
  A: message('One.'),
  B: message('Two.'),
  X: message('One.\n\nTwo.'),
};

const messageText = ({ type, text }) => (type === 'message' ? text : '');
const sent = (inputs, options, target = markdown) =>
  collect(from(inputs).pipe(streamReply(target, options)))
    .values.map(messageText)
    .filter(Boolean);

describe('streamReply', () => {
  it('grows a draft where the channel has a live preview', () =>
    expectMarbles(streamReply(markdown), { source: '-a-b-|', result: '-D---(X|)', values }));

  it('else sends the text at the end of each message', () =>
    expectMarbles(streamReply(defineChannel({ ...markdown, livePreview: false })), {
      source: '-a-t-b-m-b-|',
      result: '-------X---(B|)',
      values,
    }));

  it('sends text that a tool call follows at once in final mode', () =>
    expectMarbles(streamReply(markdown, { mode: 'final' }), { source: '-a-s-f-b-|', result: '---A-----(B|)', values }));

  it('ends a draft at a text_end that nothing follows', () =>
    expectMarbles(streamReply(markdown), { source: '-a-t--|', result: '-D-A--|', values }));

  it('sends blocks while the model writes, with no drafts and no pauses', () =>
    expectMarbles(streamReply(markdown, eager), { source: '-a-b--|', result: '----A-(B|)', values }));

  it.for(['blocks', 'final'] as const)('paces paragraphs in %s mode when given humanDelay', (mode) =>
    expectMarbles(
      streamReply(markdown, { mode, chunk: { chunkMode: 'newline' }, humanDelay: { minMs: 3, maxMs: 3 } }),
      {
        source: '-ab|',
        result: '---A--(B|)',
        values,
      },
    ),
  );

  it('shows a reasoning section as a status when asked', () =>
    expectMarbles(streamReply(markdown, { draft: { mode: 'progress' } }), {
      source: '-h-b-|',
      result: '-H---(B|)',
      values: { ...values, h: '<think>Hm.</think>', H: { ...draft('💭 Hm.'), status: true } },
    }));

  it('sends a reply that fits when rendered as one message in final mode', () => {
    const terse = defineChannel({ id: 'terse', textChunkLimit: 9, render: (text) => ({ text: text.slice(0, 3) }) });
    expect(sent(['Many words.\n\n'.repeat(500)], { mode: 'final' }, terse)).toEqual(['Man']);
  });

  it("keeps code whole up to the channel's limit in blocks mode", () => {
    const code = `\`\`\`\n${'line();\n'.repeat(400)}\`\`\``;
    const { values: updates } = collect(
      from([code, '\n\nAfter']).pipe(concatWith(NEVER), streamReply(markdown, { mode: 'blocks' })),
    );
    expect(texts(updates)).toEqual([code]);
  });

  it('takes its time from the scheduler it is given', () => {
    const scheduler = new VirtualTimeScheduler();
    const times: number[] = [];
    from(['Let me check.', events.s])
      .pipe(concatWith(NEVER), streamReply(markdown, { mode: 'blocks' }, scheduler))
      .subscribe(() => times.push(scheduler.now()));
    scheduler.flush();
    expect(times).toEqual([1000]);
  });

  describe('in draft mode', () => stockCases(streamReply(markdown), [values.a, values.b], [values.D, values.X]));
  describe('in blocks mode', () =>
    stockCases(
      streamReply(markdown, { mode: 'blocks', coalesce: { maxChars: 5 } }),
      ['One.', events.m, 'Two.', events.m, 'One.'],
      [values.A, values.B, values.A],
    ));
  describe('in final mode', () =>
    stockCases(streamReply(markdown, { mode: 'final' }), ['One.', events.m, 'Two.'], [values.A, values.B]));

  describe.for(MODES)('in %s mode', (mode) => {
    replyInputCases(streamReply(markdown, { mode, loops: 'allow' }), messageText);

    it('hides reasoning', () => {
      expect(sent('<think>plan</think>\n\nHi', { mode })).toEqual(['Hi']);
    });

    it('emits nothing at all for a silent reply', () => {
      const source = from('<think>plan</think>NO_REPLY');
      expect(collect(source.pipe(streamReply(markdown, { mode })))).toEqual({ values: [], completed: true });
    });

    it('sends the text around tools once', () => {
      const { s, f } = events;
      expect(sent(['One.', s, f, 'Two.', s, f, 'Six.'], { mode }).join('\n\n')).toBe('One.\n\nTwo.\n\nSix.');
    });

    it.for([
      ['Half an ans', 'Half an ans'],
      ['NO_RE', ''],
      ['Hi <thi', 'Hi'],
    ])('on an error after %j, sends %j', ([text, expected]) => {
      const source = from(text).pipe(concatWith(throwError(() => 'lost')));
      const { values: updates, error } = collect(source.pipe(streamReply(markdown, { mode })));
      expect([updates.map(messageText).join(''), error]).toEqual([expected, 'lost']);
    });

    refusalCases(
      (options: object) => streamReply(markdown, { mode, ...options }),
      [
        [{ mode: 'live' }, 'mode'],
        [{ blocks: { minChars: 9, maxChars: 5 } }, 'blocks.minChars'],
        [{ blocks: { breakOn: 'never' } }, 'blocks.breakOn'],
        [{ coalesce: { maxChars: 0 } }, 'coalesce.maxChars'],
        [{ coalesce: false }, 'coalesce'],
        [{ chunk: { textChunkLimit: 0 } }, 'chunk.textChunkLimit'],
        [{ draft: { blocks: { maxChars: 0 } } }, 'draft.blocks.maxChars'],
        [{ humanDelay: { minMs: -1 } }, 'humanDelay.minMs'],
        [{ onNote: 'log' }, 'onNote'],
      ],
    );
  });

  refusalCases(streamReply, [
    [{}, 'channel'],
    [{ channel: markdown, chat: 'room' }, 'chat'],
  ]);

  describe('notes', () => {
    const apart = { ...eager, coalesce: { maxChars: 5 } };
    const oneBlock = ['no-flush-point', 'blocks'];

    it.for([
      ['say when coalescing merged the blocks into one', [values.a, values.b], eager, [['coalesced', 'coalesce']]],
      ['say when the text made one block', [values.a, values.b], { mode: 'blocks' }, [oneBlock]],
      ['say when the text came all at once', [values.a + values.b], apart, [['no-flush-point', 'stream']]],
      ['are absent when blocks were streamed', [values.a, values.b], apart, []],
      ['are absent for a silent reply', ['NO_REPLY'], eager, []],
      ['are absent for a failed reply', [values.b, 7], eager, []],
      ['are absent in draft mode', [values.b], { mode: 'draft' }, []],
      ['are absent in final mode', [values.b], { mode: 'final' }, []],
    ] as const)('%s', ([, inputs, options, expected]) => {
      const notes = [];
      sent(inputs, { ...options, onNote: ({ code, key }) => notes.push([code, key]) });
      expect(notes).toEqual(expected);
    });
  });
});
