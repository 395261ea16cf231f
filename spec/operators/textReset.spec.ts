import { from, NEVER, concatWith, pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { markdown } from '../../channels/markdown/channel.js';
import { bufferBlocks, deliver, dropSilentReply, filterReply, finalAnswerOnly, hideReasoning } from '../../index.js';
import { sendReply, streamReply, toDraftUpdates, toReplyEvents } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import {
  collect,
  delta,
  draft,
  events,
  expectMarbles,
  lastBlock,
  marbles,
  message,
  withoutHeld,
  withoutSeams,
} from '../support/marbles.js';

const values = {
  a: 'One.\n\n',
  b: 'Two.\n\n',
  c: 'Three.',
  n: 'NO_',
  A: delta('One.\n\n'),
  C: delta('Three.'),
  D: draft('One.'),
  E: draft('Three.'),
  P: { ...draft('…'), status: true },
  X: message('One.'),
  Z: message('Three.'),
  Y: { ...message('Three.'), voids: 1 },
  T: message('Two.'),
  V: { ...message('Three.'), voids: 2 },
  W: message('One.\n\nThree.'),
  K: lastBlock('Three.'),
  L: lastBlock('One.\n\nThree.'),
};

/** Holds all of a part, and releases it at `text_end`. */
const holding = () =>
  filterReply((pass) => {
    let held = '';
    return {
      text: (text) => (held += text),
      signal(event) {
        if (event.type === 'text_end') {
          pass(delta(held));
          held = '';
        }
        pass(event);
      },
    };
  });

const blocks = (options?) => pipe(bufferBlocks(options), withoutSeams());
const drafts = () => toDraftUpdates(markdown, { throttleMs: 4 });
const eager = (options) => streamReply(markdown, { mode: 'blocks', blocks: { minChars: 1 }, ...options });
const paced = { coalesce: { minChars: 0, maxChars: 6, idleMs: 0 }, humanDelay: { minMs: 9, maxMs: 9 } };

describe('text_reset', () => {
  it.for([
    ['is dropped where no text is open', toReplyEvents(), '-v-a-v-v-|', '---A-v---(m|)'],
    ['empties a filter that only knows text_end', holding(), '-a-v-c-|', '-------(Ctm|)'],
    ['empties dropSilentReply', dropSilentReply(), '-n-v-c-|', '-----C-(tm|)'],
    [
      'empties finalAnswerOnly of the open part only',
      pipe(finalAnswerOnly(), withoutHeld()),
      '-a-t-b-v-c-|',
      '-----------(AtCtm|)',
    ],
    ['empties bufferBlocks', blocks(), '-a-v-c-|', '-------(K|)'],
    [
      'spares a held earlier part',
      blocks({ minChars: 1, breakOn: 'message_end' }),
      '-a-t-bb-v-c-|',
      '------------(L|)',
    ],
    ['empties coalesceBlocks', eager({}), '-a-b-v-c-|', '---------(Z|)'],
    ['spares an earlier part in coalesceBlocks', eager({}), '-a-t-bb-v-c-|', '------------(W|)'],
    [
      'can take back a part that was held with an earlier one',
      eager({ coalesce: { minChars: 0, idleMs: 5 } }),
      '-a-t-bb------v-c-|',
      '-----------(XT)--(V|)',
    ],
    ['drops what humanDelay holds', eager(paced), '-abbb-v-c-|', '--X--------(Y|)'],
    ['lets the next draft replace the void one', drafts(), '-a----vc-|', '-D-----E-(Z|)'],
    ['covers a void draft when no text follows in time', drafts(), '-a-v-----c-|', '-D---P---E-(Z|)'],
    ['covers a void draft at the end', drafts(), '-av|', '-D-(P|)'],
  ] as const)('%s', ([, operator, source, result]) => expectMarbles(operator as never, { source, result, values }));

  it.for([
    ['-abb-v-c-|', ['reset-too-late']],
    ['-a-v-c-|', []],
    ['-abbt-c-v-|', []],
  ] as const)('gives %s the notes %j', ([source, expected]) => {
    const codes: string[] = [];
    const operator = eager({ ...paced, onNote: ({ code }) => code.startsWith('reset') && codes.push(code) });
    marbles(
      (m) =>
        void m
          .cold(source, { ...events, ...values } as never)
          .pipe(operator as never)
          .subscribe(),
    )();
    expect(codes).toEqual(expected);
  });

  describe.for(['edits', 'stream'] as const)('in a chat that previews by %s', (preview) => {
    it.for([
      ['-ab 2s v|', []],
      ['-ab 2s v 5s |', []],
      ['-ab 2s v#', []],
      ['-ab 2s vc 5s |', ['Three.']],
      ['-a 2s t ab 2s v|', ['One.']],
    ] as const)('%s leaves %j', ([source, left]) =>
      marbles((m) => {
        const chat = memoryTransport(markdown, { preview, latencyMs: 50 }, m.scheduler);
        const shown = new Set();
        chat.views.subscribe(({ messages }) => shown.add(messages.at(-1)?.text.slice(0, 4)));
        m.cold<never>(source, { ...events, ...values } as never)
          .pipe(streamReply(chat), deliver(chat))
          .subscribe({ error: () => {} });
        m.flush();
        expect(shown).toContain('One.');
        expect(chat.view().messages.map(({ text }) => text)).toEqual(left);
      })(),
    );
  });

  it("leaves void text out of sendReply's markdown", async () => {
    const reply = await sendReply(['One.', events.t, 'Two.', events.v, 'Three.'], memoryTransport(markdown));
    expect(reply.markdown).toBe('One.\n\nThree.');
  });
});

describe('a reply with no answer', () => {
  it.for([[['<think>Plan']], [['<think>Plan</think>\n<|im_end|>']], [[events.r]], [[events.r, 'Hi', events.v]]])(
    'fails if it is only reasoning: %j',
    ([inputs]) =>
      expect(String(collect(from(inputs as never[]).pipe(streamReply(markdown))).error)).toMatch(
        /only reasoning.*output tokens/,
      ),
  );

  it.for([[[]], [['<think>Plan</think>NO_REPLY']], [[events.r, events.s]], [[events.r, '<tool_call>{}</tool_call>']]])(
    'completes otherwise: %j',
    ([inputs]) =>
      expect(collect(from(inputs as never[]).pipe(streamReply(markdown)))).toEqual({ values: [], completed: true }),
  );

  it('completes if a filter in front dropped its own stay-silent token', () => {
    const reply = from(['<think>Plan</think>SKIP']).pipe(
      hideReasoning(),
      dropSilentReply({ token: 'SKIP' }),
      streamReply(markdown),
    );
    expect(collect(reply)).toEqual({ values: [], completed: true });
  });

  it('is stopped, and has not failed, if the signal came while the model reasoned', async () => {
    const stop = new AbortController();
    const reply = sendReply(from([events.r]).pipe(concatWith(NEVER)), memoryTransport(markdown), {
      signal: stop.signal,
    });
    stop.abort();
    expect(await reply).toMatchObject({ markdown: '', receipts: [], stopped: true });
  });
});
