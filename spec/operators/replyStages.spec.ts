import fc from 'fast-check';
import {
  concatMap,
  from,
  map,
  merge,
  NEVER,
  retry,
  take,
  of,
  delay,
  pipe,
  range,
  Subject,
  tap,
  VirtualTimeScheduler,
} from 'rxjs';
import { describe, expect, it } from 'vitest';
import * as root from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { reply, RUNS, slice, tokenSizes } from '../support/arbitraries.js';
import { HARMLESS } from '../support/copies.js';
import { collect, draft, expectMarbles, message } from '../support/marbles.js';

const { bufferBlocks, chunkForChannel, citeSources, dropControlTokens, dropSilentReply, hideReasoning } = root;
const { coalesceBlocks, markdown, sendReply, streamReply, telegram, toDraftUpdates } = root;

const THROTTLE_MS = 100;
const chunk = { textChunkLimit: 120 };

const interlude = fc.constantFrom(
  ['\n\n<thi', 'nk>Plan.</th', 'ink>'],
  ['<|im_', 'end|>'],
  [{ type: 'text_reset' }],
  [{ type: 'text_end' }],
  [{ type: 'message_end', finish: 'length' }],
  ['\n\n![dot](data:image/p', 'ng;base64,AAAA)'],
  [{ type: 'reasoning_delta', text: 'Hm.' }],
  [{ type: 'source', url: 'https://example.com/a' }],
  [{ type: 'tool_start', id: '1', name: 'search' }],
);
const inputs = fc
  .array(fc.tuple(reply, tokenSizes, interlude), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.flatMap(([text, sizes, between]) => [...slice(text, sizes), ...between]));
const breaks = fc.constantFrom('paragraph', 'newline', 'sentence');
const gaps = fc.array(fc.constantFrom(1, 3, 7, 20, 150), { minLength: 1, maxLength: 9 });

/** The updates of an operator, each with its time. */
function play(tokens, gapsMs, operatorOn) {
  const clock = new VirtualTimeScheduler();
  const { values } = collect(
    from(tokens).pipe(
      concatMap((token, index) => of(token).pipe(delay(gapsMs[index % gapsMs.length], clock))),
      operatorOn(clock),
      map((update) => ({ update, at: clock.now() })),
    ),
  );
  clock.flush();
  return values;
}

const filters = (clock) =>
  pipe(
    root.awaitFinish(clock),
    hideReasoning(),
    dropControlTokens(),
    root.extractImages(),
    dropSilentReply(),
    root.requireAnswer(),
    citeSources(),
  );
const messagesOf = (timed) => timed.filter(({ update }) => update.type === 'message');
const updatesOf = (timed) => timed.map(({ update }) => update);

describe('streamReply and the plain pipe of its operators', () => {
  it('give the same messages in draft mode, none more than a throttle late, and the same first update', () =>
    fc.assert(
      fc.property(inputs, gaps, (tokens, gapsMs) => {
        const options = { ...chunk, throttleMs: THROTTLE_MS };
        const joined = play(tokens, gapsMs, (clock) => streamReply(telegram, { draft: options }, clock));
        const plain = play(tokens, gapsMs, (clock) => pipe(filters(clock), toDraftUpdates(telegram, options, clock)));
        const [ours, theirs] = [messagesOf(joined), messagesOf(plain)];
        expect(updatesOf(ours)).toEqual(updatesOf(theirs));
        ours.forEach(({ at }, index) => expect(at - theirs[index].at).toBeLessThanOrEqual(THROTTLE_MS));
        expect(joined[0]).toEqual(plain[0]);
      }),
      RUNS,
    ));

  it('give the same messages in blocks mode, none later', () =>
    fc.assert(
      fc.property(inputs, gaps, breaks, (all, gapsMs, breakPreference) => {
        // A block may leave a token sooner, and so before a reset that would have caught it.
        const tokens = all.filter(({ type }) => type !== 'text_reset');
        const blocks = { minChars: 30, maxChars: 100, maxCodeChars: 120, breakPreference };
        // Too small for any merge, which would depend on the times.
        const coalesce = { minChars: 0, maxChars: 1, idleMs: 0 };
        const options = { mode: 'blocks', blocks, coalesce, chunk };
        const ours = play(tokens, gapsMs, (clock) => streamReply(telegram, options, clock));
        const theirs = play(tokens, gapsMs, (clock) =>
          pipe(filters(clock), bufferBlocks(blocks), coalesceBlocks(coalesce, clock), chunkForChannel(telegram, chunk)),
        );
        expect(updatesOf(ours)).toEqual(updatesOf(theirs));
        ours.forEach(({ at }, index) => expect(at).toBeLessThanOrEqual(theirs[index].at));
      }),
      RUNS,
    ));

  it('give the same messages at the same times in final mode', () =>
    fc.assert(
      fc.property(inputs, gaps, (tokens, gapsMs) => {
        const whole = bufferBlocks({ minChars: Infinity, breakOn: 'tool_start' });
        expect(play(tokens, gapsMs, (clock) => streamReply(telegram, { mode: 'final', chunk }, clock))).toEqual(
          play(tokens, gapsMs, (clock) => pipe(filters(clock), whole, chunkForChannel(telegram, chunk))),
        );
      }),
      RUNS,
    ));
});

describe('replyStages', () => {
  const everything = {
    signal: NEVER,
    stallMs: 9000,
    filter: map((event) => event),
    transform: (text) => text.replaceAll('a', 'A'),
    longCode: 'file',
    humanDelay: { minMs: 5, maxMs: 5 },
  };

  it.for(['draft', 'blocks', 'final'])('names only public operators in %s mode', (mode) => {
    const names = root.replyStages(telegram, { ...everything, mode }).map(({ name }) => name);
    expect(names.filter((name) => !(name in root))).toEqual(['filter']);
  });

  it('gives the messages of streamReply when piped by hand, with copies in between', () => {
    const options = fc.record(
      {
        mode: fc.constantFrom('draft', 'blocks', 'final'),
        ...Object.fromEntries(Object.entries(everything).map(([name, value]) => [name, fc.constant(value)])),
      },
      { requiredKeys: ['mode'] },
    );
    const sizes = { chunk, blocks: { minChars: 30, maxChars: 100 }, coalesce: { minChars: 0, idleMs: 9000 } };
    fc.assert(
      fc.property(inputs, gaps, options, fc.constantFrom(...Object.values(HARMLESS)), (tokens, gapsMs, given, own) => {
        const all = { ...sizes, ...given };
        const byHand = (clock) =>
          pipe(...root.replyStages(telegram, all, clock).flatMap(({ operator }) => [operator, own]));
        const ours = play(tokens, gapsMs, (clock) => streamReply(telegram, all, clock));
        expect(updatesOf(messagesOf(play(tokens, gapsMs, byHand)))).toEqual(updatesOf(messagesOf(ours)));
      }),
      RUNS,
    );
  });

  it('lets an image of several megabytes through a pipe built by hand', () => {
    const tokens = ['![big](data:image/png;bas', 'e64,', ...Array(30).fill('AAAA'.repeat(25_000)), ') Done.'];
    const { values } = collect(from(tokens).pipe(...root.replyStages(telegram).map(({ operator }) => operator)));
    expect(values.filter(({ type }) => type === 'message').map(({ file, text }) => file?.data.length ?? text)).toEqual([
      2_250_000,
      'Done.',
    ]);
  });
});

describe("a user's filter", () => {
  const byHand = (options, clock) =>
    pipe(...root.replyStages(telegram, options, clock).map(({ operator }) => operator));
  const ours = (options, clock) => streamReply(telegram, options, clock);

  /** What the filter hears and when, and the messages. `script` drives the model, and `own` follows the listening. */
  function run(pipeOf, script, own = () => tap(), options = {}) {
    const [model, stop, clock] = [new Subject(), new Subject(), new VirtualTimeScheduler()];
    const heard = [];
    const listen = tap({
      next: (event) => heard.push([clock.now(), event]),
      error: ({ message: why }) => heard.push([clock.now(), why]),
      complete: () => heard.push([clock.now(), 'complete']),
    });
    const filter = pipe(listen, own({ model, stop, clock }));
    const result = collect(model.pipe(pipeOf({ mode: 'final', ...options, signal: stop, filter }, clock)));
    script({ model, stop, clock });
    clock.flush();
    return { heard, messages: result.values.filter(({ type }) => type === 'message'), error: result.error?.message };
  }
  function expectSame(...given) {
    const result = run(ours, ...given);
    expect(result).toEqual(run(byHand, ...given));
    return result;
  }
  const writing = (tokens) => (reply) => {
    tokens.forEach((token) => reply.model.next(token));
    reply.model.complete();
  };
  const WORDS = ['One', ' two', ' three', ' four', ' five'];
  const atThree = (act) => tap({ next: ({ text }) => text === ' three' && act() });

  const PROSE = [
    'Some words',
    ' and so on',
    ' to',
    ' a',
    ', ',
    '. ',
    ' ',
    '\n',
    '\n\n',
    '`',
    '```\n',
    '😀',
    '!',
    '*',
    ':',
    ']',
  ];
  const TAGS = '<think> </think> <|im_end|> <tool_call> {"a":1} </tool_call> [TOOL_CALLS] \x1b[31m'.split(' ');
  const WORD_TAGS = 'call:find{ assistantfinal analysis :contentReference[oaicite:0]{index=0} citeturn0search1'.split(
    ' ',
  );
  const SILENT = ['NO_REPLY', '.\n\nNO_REPLY', '.\n\n**NO_REPLY**'];
  // White space goes on after what was removed, for longer than a filter looks ahead.
  const GAPS = ['Hi.\n<think>Hm.</think>', 'Hi.<|im_end|>'].map((text) => text + '\n'.repeat(30));
  const [IMAGE, LOOP] = ['![dot](data:image/png;base64,AAAA)', 'ha '.repeat(230)];
  const piece = fc.constantFrom(...PROSE, ...TAGS, ...GAPS, ...WORD_TAGS, ...SILENT, IMAGE, LOOP);
  const scaffolded = fc
    .tuple(fc.array(piece, { maxLength: 30, size: 'max' }), tokenSizes)
    .map(([pieces, sizes]) => slice(pieces.join(''), sizes));
  const parts = fc.array(fc.oneof(scaffolded, scaffolded, inputs, interlude, fc.constant([''])), { maxLength: 4 });
  const endings = fc.constantFrom(
    ({ model }) => model.complete(),
    ({ model }) => model.error(new Error('Gone.')),
    ({ stop }) => stop.next(),
    () => 'a stall',
  );

  it('hears the same events at the same times as in a pipe built by hand', () =>
    fc.assert(
      fc.property(parts, gaps, endings, fc.constantFrom('draft', 'final'), (tokens, gapsMs, end, mode) => {
        const script = (reply) => {
          let at = 0;
          for (const [index, token] of tokens.flat().entries())
            reply.clock.schedule(() => reply.model.next(token), (at += gapsMs[index % gapsMs.length]));
          reply.clock.schedule(() => end(reply), at + 1);
        };
        expectSame(script, undefined, { mode, stallMs: 200 });
      }),
      { ...RUNS, numRuns: 5 * RUNS.numRuns },
    ));

  it.for([
    ['a loop', Array(3000).fill(' again'), {}],
    [
      'a loop of a long stretch',
      slice(
        Array.from({ length: 70 }, (_, n) => n)
          .join(' ')
          .repeat(60),
        [3],
      ),
      {},
    ],
    ['the limit on a part', Array(2600).fill(' word'.repeat(79)), { loops: 'allow' }],
  ])('hears the end at the same token after %s', ([, tokens, options]) => {
    const { heard } = expectSame(writing(tokens), undefined, options);
    expect(heard.length).toBeLessThan(tokens.length);
  });

  it('can stop the reply at a token, which is still sent', () => {
    const own = ({ stop }) => atThree(() => stop.next());
    expect(expectSame(writing(WORDS), own).messages).toMatchObject([{ text: 'One two three' }]);
  });

  it('can feed the source', () => {
    const own = ({ model }) => atThree(() => ['!', ' a', ' b'].forEach((token) => model.next(token)));
    expect(expectSame(writing(WORDS), own).messages).toMatchObject([{ text: 'One two three! a b four five' }]);
  });

  it('can subscribe twice, or again', () => {
    expectSame(writing(WORDS), () => (events) => merge(events, events));
    const failing = atThree(() => {
      throw new Error('Once.');
    });
    expect(expectSame(writing(WORDS), () => pipe(failing, retry(1))).messages).toMatchObject([
      { text: 'One two four five' },
    ]);
  });

  it('may take its time after the model has ended, until it is silent for stallMs', () => {
    const slowly = ({ clock }) =>
      concatMap((event) => (event.text === ' five' ? NEVER : of(event).pipe(delay(150, clock))));
    const { messages, error } = expectSame(writing(WORDS), slowly, { stallMs: 200 });
    expect(messages).toMatchObject([{ text: 'One two three four' }]);
    expect(error).toMatch(/^The filter gave no answer for 200 ms/);
  });

  it('is reported for what it removed, even if it ends the reply', () => {
    const events = [];
    const own = () =>
      pipe(
        take(4),
        map((event) => ({ ...event, text: event.text.replace('three', '') })),
      );
    run(ours, writing(WORDS), own, { onEvent: (event) => events.push(event) });
    expect(events).toMatchObject([{ type: 'filtered', by: 'filter', chars: 5 }]);
  });
});

describe('an empty token', () => {
  it('counts as life from the model while tokens are collected', () =>
    expectMarbles(streamReply(markdown, { mode: 'final', stallMs: 3 }), {
      source: '-a-e-e-e-e-|',
      result: '-----------(M|)',
      values: { a: 'One', e: '', M: message('One') },
    }));
});

describe('text that comes while no block is due', () => {
  it('does not hold up a block whose code was held to be measured', () =>
    expectMarbles(
      streamReply(markdown, {
        mode: 'blocks',
        longCode: 'file',
        blocks: { minChars: 20 },
        coalesce: { minChars: 0, idleMs: 1 },
      }),
      {
        source: '-abcd-----|',
        result: '-----M----(N|)',
        values: {
          a: 'Run it:\n\n',
          b: '```js\nlet a = 1;\n',
          c: '```\n\n',
          d: 'Done',
          M: message('Run it:\n\n```js\nlet a = 1;\n```'),
          N: message('Done'),
        },
      },
    ));

  it('takes back a waiting block as soon as it shows that to be reasoning', () =>
    expectMarbles(
      streamReply(markdown, { mode: 'blocks', blocks: { minChars: 20 }, coalesce: { minChars: 0, idleMs: 4 } }),
      {
        source: '-abc------|',
        result: '----------(M|)',
        values: { a: 'Let me think about that.\n\nSo', b: '.</think>', c: 'Yes.', M: message('Yes.') },
      },
    ));
});

describe('a long draft', () => {
  const pausesOf = (token) => {
    const options = { loops: 'allow', draft: { throttleMs: 0, textChunkLimit: 12_000 } };
    const timed = play(Array(1500).fill(token), [20], (clock) => streamReply(root.slack, options, clock));
    return timed.slice(1).map(({ at }, index) => at - timed[index].at);
  };

  it('is redrawn for every token if it is prose', () => expect(Math.max(...pausesOf('a word '))).toBe(20));

  it('is redrawn less often if it is all blank lines', () =>
    expect(pausesOf(`a${'\n'.repeat(50)}`).length).toBeLessThan(750));

  it('is redrawn less often if it is all markup, but never stands still for long', () => {
    const pauses = pausesOf('**a** ');
    expect(pauses.length).toBeLessThan(300);
    expect(Math.max(...pauses)).toBeLessThanOrEqual(15_000);
  });
});

describe('text that comes during a throttle', () => {
  const values = { a: 'One', b: ' two', A: draft('One'), B: draft('One two'), M: message('One two') };
  const throttled = (options = {}) => streamReply(markdown, { draft: { throttleMs: 6 }, ...options });

  it('is in the next draft', () =>
    expectMarbles(throttled(), { source: '-a-b------|', result: '-A-----B--(M|)', values }));

  it('leaves before an error', () => expectMarbles(throttled(), { source: '-a-b-#', result: '-A---(M#)', values }));

  it('counts as life from the model', () =>
    expectMarbles(throttled({ stallMs: 3 }), { source: '-a-b-|', result: '-A---(M|)', values }));

  it('reaches a filter token by token, at once', () => {
    const [model, heard] = [new Subject(), []];
    const filter = map((event) => (heard.push(event.text), event));
    const reading = model.pipe(throttled({ filter })).subscribe();
    for (const token of ['One', ' two', ' three']) model.next(token);
    expect(heard).toEqual(['One', ' two', ' three']);
    reading.unsubscribe();
  });

  it("is still collected behind a user's filter, and so read in one go", () => {
    const [model, clock] = [new Subject(), new VirtualTimeScheduler()];
    const sent = [];
    model
      .pipe(streamReply(markdown, { chunk: { textChunkLimit: 20 }, filter: map((event) => event) }, clock))
      .subscribe(({ type }) => sent.push(type));
    for (let count = 0; count < 20; count += 1) model.next('Word. ');
    expect(sent).toEqual(['draft']);
    clock.flush();
    expect(sent).toContain('message');
  });

  it('stops a synchronous source at the limit on a part', () => {
    const endless = range(0, Infinity).pipe(map(() => 'A few words. '.repeat(20)));
    expect(collect(endless.pipe(throttled({ loops: 'allow' }))).error).toBeInstanceOf(RangeError);
  });

  it.each(['draft', 'blocks', 'final'])('is in the markdown of a reply that is cancelled in %s mode', async (mode) => {
    const [model, stop] = [new Subject(), new AbortController()];
    const sent = sendReply(model, memoryTransport(markdown), { mode, cancel: stop.signal });
    for (const token of ['One', ' two']) model.next(token);
    stop.abort();
    expect(await sent).toMatchObject({ markdown: 'One two', stopped: true });
  });
});
