import fc from 'fast-check';
import { concat, finalize, from, interval, map, of, pipe, range, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { finalAnswerOnly, markdown, replyStages, sendReply, sendTo, stopLoops, streamReply } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { RUNS, slice, tokenSizes } from '../support/arbitraries.js';
import { collect, delta, endAfter, events, expectMarbles, marbles, texts } from '../support/marbles.js';
import { answerOf, filtered } from './filtering.js';
import { stockCases } from './stockCases.js';

const ha = (chars) => 'ha'.repeat(chars / 2);
const thought = (text) => ({ type: 'reasoning_delta', text });
/** Text of any length in which nothing repeats. */
const counting = (chars, first = 0) =>
  Array.from({ length: chars }, (_, index) => `${first + index} `)
    .join('')
    .slice(0, chars);

const values = {
  ...events,
  a: ha(500),
  b: '!',
  c: ha(7000),
  p: thought(ha(5000)),
  A: delta(ha(500)),
  B: delta('!'),
  X: delta(ha(100)),
  Y: delta(ha(400)),
  Q: thought(ha(3000)),
  L: endAfter('stopLoops', 7400, { finish: 'loop' }),
  K: { type: 'message_end', finish: 'loop' },
};

describe('stopLoops', () => {
  stockCases(stopLoops(), ['One', ' two'], [delta('One'), delta(' two'), events.t, events.m]);

  it.for([
    ['holds repeats until the text moves on', '-a-a-b----|', '-A-X-(YB)-(tm|)'],
    ['releases them on completion', '-a-a-|', '-A-X-(Ytm|)'],
    ['releases them before an error', '-a-a-#', '-A-X-(Y#)'],
    ['releases them when the text is cut short', '-a-a-u|', '-A-X--(Yum|)'],
    ['forgets them at a text_reset', '-a-a-v-a-|', '-A-X-v-A-(tm|)'],
    ['counts in each text part afresh', '-a-t-a-|', '-A-t-A-(tm|)'],
    ['drops them and ends the reply past 8,000 characters', '-a-a-c-a-a-', '-A-X---(uL|)'],
    ['ends a reply whose reasoning loops', '-p-p-p-', '-p-(QK|)'],
    ['counts reasoning afresh after a tool call', '-p-s-p-|', '-p-s-p-(m|)'],
  ])('%s', ([, source, result]) => expectMarbles(stopLoops(), { source, result, values }));

  it(
    'unsubscribes from the model',
    marbles((m) => {
      const source = m.cold('-c-c-c-', values);
      source.pipe(stopLoops()).subscribe();
      m.expect(source).toHaveSubscriptions('^--!');
    }),
  );

  it.for([
    ['a letter', 'a', 600],
    ['an emoji', '😀', 600],
    ['a sentence', 'I am sorry!', 605],
    ['Chinese', '我不知道。', 600],
    ['a paragraph', `${counting(299)}\n`, 3000],
    [
      'a stretch that has repeats of its own',
      `${'0,'.repeat(250)}a${'0,'.repeat(250)}bcdefghijklmnopqrstuvw\n`,
      10_240,
    ],
  ])('passes on ten turns or 600 characters of %s', ([, stretch, chars]) => {
    const { answer } = filtered(stopLoops(), ['So: ', stretch.repeat(20_000 / stretch.length)]);
    expect(answer).toBe(`So: ${stretch.repeat(chars / stretch.length)}`);
  });

  it('stops a stretch of 7,000 characters', () => {
    const { answer } = filtered(stopLoops(), Array(100).fill(counting(7000)));
    expect(answer.length / 7000).toBeLessThan(14);
  });

  it.for([
    ['a table of zeros', `| a | b |\n|---|---|\n${'| 0 | 0 |\n'.repeat(790)}\nThat is all.`],
    ['a song', `${'Na na na, hey hey, goodbye\n'.repeat(200)}Again!\n`.concat('Hey\n'.repeat(1900))],
    ['numbered lines', Array.from({ length: 2000 }, (_, line) => `${line}. I will not talk in class.\n`).join('')],
    ['ten copies of a long text', counting(2000).repeat(10)],
  ])('leaves %s whole', ([, text]) => expect(filtered(stopLoops(), slice(text, [5])).answer).toBe(text));

  const stretches = fc.array(
    fc.tuple(fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '😀'), minLength: 1 }), fc.nat(12_000)),
    { minLength: 1, maxLength: 3 },
  );
  const textOf = (parts) =>
    parts.map(([stretch, chars], index) => `Part ${index}:${stretch.repeat(chars / stretch.length)}`).join('');

  it('ends just the texts that repeat for over 8,000 characters, at any slicing', () =>
    fc.assert(
      fc.property(stretches, tokenSizes, (parts, sizes) => {
        const text = textOf(parts);
        const loops = parts.some(([{ length }, chars]) => chars - (chars % length) > 8000);
        const { values: out } = collect(from(slice(text, sizes)).pipe(stopLoops()));
        const answer = out.map(answerOf).join('');
        expect([out.at(-1).finish === 'loop', answer !== text]).toEqual([loops, loops]);
        expect(answer).toBe(filtered(stopLoops(), [text]).answer);
      }),
      RUNS,
    ));

  it('gives the same messages in streamReply, which collects tokens, as in a pipe built by hand', () =>
    fc.assert(
      fc.property(stretches, fc.constantFrom('draft', 'blocks', 'final'), (parts, mode) => {
        const options = { mode, coalesce: { idleMs: 1e6 } };
        const messages = (operator, size) =>
          texts(
            collect(from(slice(textOf(parts), [size])).pipe(operator)).values.filter(({ type }) => type === 'message'),
          );
        const byHand = pipe(...replyStages(markdown, options).map(({ operator }) => operator));
        expect(messages(streamReply(markdown, options), 7)).toEqual(messages(byHand, 100));
      }),
      { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 4) },
    ));
});

describe('a reply that loops', () => {
  const endless = (start, token) => concat(of(start), range(0, 1e6).pipe(map(() => token)));

  it.for(['draft', 'blocks', 'final'])('ends with […] in %s mode, and its model is stopped', (mode) => {
    const clock = new VirtualTimeScheduler();
    const outcome = {};
    interval(20, clock)
      .pipe(
        map(() => 'I am sorry. '),
        finalize(() => (outcome.stoppedAt = clock.now())),
        sendTo(memoryTransport(markdown, {}, clock), { mode }, clock),
      )
      .subscribe((sent) => Object.assign(outcome, sent));
    clock.maxFrames = 100_000;
    clock.flush();
    expect(outcome).toMatchObject({
      seen: `${'I am sorry. '.repeat(50).trim()}\n\n[…]`,
      finish: 'loop',
      stopped: false,
    });
    expect(outcome.stoppedAt).toBeLessThan(15_000);
  });

  it('closes its code before the mark, also behind a filter and a transform', async () => {
    const options = { filter: finalAnswerOnly(), transform: String };
    const sent = await sendReply(endless('```\n', 'x\n'), memoryTransport(markdown), options);
    expect(sent).toMatchObject({ seen: expect.stringMatching(/^```\n(x\n)+x?\n?```\n\n\[…\]$/), finish: 'loop' });
  });

  it('fails as one with no answer, if it loops in its reasoning', async () => {
    await expect(sendReply(endless('<think>', 'Wait. '), memoryTransport(markdown))).rejects.toMatchObject({
      code: 'no-answer',
      finish: 'loop',
      message: expect.stringContaining('repeated itself'),
    });
  });

  it("arrives whole with loops: 'allow'", async () => {
    const sent = await sendReply(ha(9000), memoryTransport(markdown), { loops: 'allow' });
    expect(sent).toMatchObject({ markdown: ha(9000), finish: 'complete' });
  });

  it('refuses another value of loops', () =>
    expect(() => streamReply(markdown, { loops: false })).toThrow(/^loops must be/));
});
