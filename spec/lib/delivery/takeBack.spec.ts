import fc from 'fast-check';
import { concat, concatMap, from, lastValueFrom, map, NEVER, timer } from 'rxjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { deliver, markdown, sendReply, streamReply } from '../../../index.js';
import { memoryTransport } from '../../../testing/index.js';
import { onFakeTimers } from '../../soak/round.js';
import { RUNS } from '../../support/arbitraries.js';
import { draft, events, message } from '../../support/marbles.js';
import { play, type Scene } from './play.js';

const open = (text, ...openParts) => ({ ...message(text), origin: { openParts } });
/** `X`, `Y` and `Z` are of the open part 2, and `M` also has some of part 1. `v` resets part 2, and so does the status `u`. */
const values: any = {
  X: open('x', 2),
  Y: open('y', 2),
  Z: open('z', 2),
  M: open('m', 1, 2),
  v: { type: 'reset', text: '', voids: 2 },
  u: { ...draft('…'), status: true, voids: 2 },
};
const played = (diagram: string, scene: Scene = {}) => play(diagram, { has: ['editing'], values, ...scene });

afterEach(() => void vi.useRealTimers());

it('removes the messages of the part, and no others', () => {
  const { calls, result } = played('A--M--X--Y--v-----B|');
  expect(calls.slice(4)).toEqual(['12 remove #3', '14 remove #4', '18 send b']);
  expect(result).toMatchObject({ seen: 'a\n\nm\n\nb', receipts: [{ id: '#1' }, { id: '#2' }, { id: '#5' }] });
});

it('leaves a part that has ended', () => expect(played('X--A--v|').calls).toEqual(['0 send x', '3 send a']));

it('drops those that wait, and removes the one that was on its way', () =>
  expect(played('(XYZvB|)')).toMatchObject({
    calls: ['0 send x', '2 remove #1', '4 send b'],
    result: { seen: 'b', undelivered: [] },
  }));

it('does not fail the reply for a void message that is refused', () =>
  expect(played('(XvB|)', { answers: { send: ['fatal'] } })).toMatchObject({
    ending: '4 complete',
    receipts: ['#1 b'],
  }));

it('begins afresh, with the quote and the mention, if nothing else was in the chat', () => {
  const { calls, sends } = played('X--a--u-------b--B|', { has: ['editing', 'mention'] });
  expect(calls.slice(2)).toEqual(['6 remove #1', '8 remove #2', '14 send @ann b']);
  expect(sends.map(({ reply }) => reply)).toEqual([true, false, true]);
});

it('goes on in the preview if an earlier message stays', () =>
  expect(played('A--X--a--u----B|').calls.slice(3)).toEqual(['9 remove #2', '11 edit #3 …', '14 edit #3 b']));

it.each<Scene>([{ has: [] }, { answers: { remove: ['fatal'] } }])('owns up to one that stays: %j', (scene) =>
  expect(played('X--v--B|', scene)).toMatchObject({ notes: ['not-taken-back'], result: { seen: 'x\n\nb' } }),
);

it('owns up to a copy whose id it never learnt', () =>
  expect(played('X 2s v|', { answers: { send: ['unsure'] } }).notes).toContain('unconfirmed'));

it('still removes them after a cancel, and hands none back', () =>
  expect(played('X--Y--(Zv)', { cancelAt: 7 })).toMatchObject({
    events: expect.arrayContaining(['#1', '#2', '#3'].map((id) => ({ type: 'removed', id }))),
    result: { seen: '', receipts: [], undelivered: [] },
  }));

it('with replace, waits for new text, since the old answer is gone', () => {
  const options = { replace: ['old1', 'old2'] };
  expect(played('X--v--|', { options })).toMatchObject({
    calls: ['0 edit old1 x', '6 remove old2'],
    notes: ['not-taken-back'],
  });
  expect(played('X--v--B|', { options })).toMatchObject({
    calls: ['0 edit old1 x', '6 edit old2 b', '8 remove old1'],
    notes: [],
  });
});

it('gives their places back to maxMessages', () => {
  expect(played('X--v--B|', { options: { maxMessages: 1 } }).result?.seen).toBe('b');
  expect(played('X--v--B|', { options: { maxMessages: 1, replace: ['old'] } }).result?.seen).toBe('b');
});

it('keeps buttons in their place, and puts none under a void message', () => {
  const buttons = { ...message('↓'), buttons: [{ label: 'Yes', data: 'yes' }] };
  const scene: Scene = { has: ['editing', 'buttons'], values: { ...values, k: buttons } };
  expect(played('(ABkXYvC|)', scene).calls).toEqual(['0 send a', '2 send b + buttons', '4 send c']);
  expect(played('X--(vk)|', scene).calls).toEqual(['0 send x', '3 remove #1', '5 send ↓ + buttons']);
});

describe.for(['sendReply', 'streamReply and deliver'])('reasoning with no opener, through %s', (way) => {
  const paragraphs = (word, count) =>
    Array.from({ length: count }, (_, index) => `${word}${index} `.repeat(6) + '\n\n');
  const settings = fc.oneof(
    fc.record({ mode: fc.constant('draft'), draft: fc.record({ status: fc.boolean() }) }),
    fc.record({
      mode: fc.constant('blocks'),
      blocks: fc.constant({ minChars: 1 }),
      humanDelay: fc.constantFrom(undefined, { minMs: 900, maxMs: 900 }),
    }),
  );

  it('leaves only the text before it and the answer in the chat', () =>
    fc.assert(
      fc.asyncProperty(
        fc.tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 0, max: 5 }), fc.constantFrom(0, 300, 2000)),
        fc.constantFrom([], ['Let me look.']),
        fc.constantFrom('</think>', events.v),
        fc.constantFrom('edits', 'draft', 'stream'),
        settings,
        async ([thoughts, answers, ms], note, reset, preview, given) => {
          vi.useFakeTimers();
          const chat = memoryTransport(markdown, { preview, latencyMs: 400 });
          const kept = answers > 0 ? paragraphs('kept', answers) : ['NO_REPLY'];
          const source = from([...note, events.t, ...paragraphs('void', thoughts), reset, ...kept]).pipe(
            concatMap((input) => timer(ms).pipe(map(() => input))),
          );
          let seen;
          const onEvent = (event) => event.type === 'settled' && (seen = event.seen);
          const options = { ...given, chunk: { textChunkLimit: 100 }, onEvent };
          await onFakeTimers<unknown>(
            way === 'sendReply'
              ? sendReply(source, chat, options)
              : lastValueFrom(source.pipe(streamReply(chat, options), deliver(chat, options)), { defaultValue: 0 }),
          );
          const words = (texts) => texts.join(' ').match(/\S+/g);
          const answer = words([...note, ...paragraphs('kept', answers)]);
          expect(words(chat.view().messages.map(({ text }) => text))).toEqual(answer);
          expect(words([seen])).toEqual(answer);
        },
      ),
      RUNS,
    ));
});

it('does not wait for the next message when sendReply pauses between blocks', async () => {
  vi.useFakeTimers();
  const chat = memoryTransport(markdown);
  const thoughts = from(['One.\n\n', 'Two.\n\n', 'Three.', events.v]).pipe(
    concatMap((input) => timer(9000).pipe(map(() => input))),
  );
  const options = { mode: 'blocks', blocks: { minChars: 1 }, humanDelay: {}, cancel: timer(60_000) } as const;
  const counts: number[] = [];
  chat.views.subscribe(({ messages }) => counts.push(messages.length));
  const { seen } = await onFakeTimers(sendReply(concat(thoughts, NEVER), chat, options));
  expect([Math.max(...counts), counts.at(-1), seen]).toEqual([2, 0, '']);
});
