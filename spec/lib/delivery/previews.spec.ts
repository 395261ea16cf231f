import { describe, expect, it } from 'vitest';
import { whatsapp } from '../../../index.js';
import { draft, message } from '../../support/marbles.js';
import { OK, play, playTogether, times, wait } from './play.js';
import type { Scene } from './play.js';

it.for<Scene>([{}, { has: ['stream'] }, { has: ['draft', 'editing'], transport: { channel: whatsapp } }])(
  'ignores drafts in a chat that cannot show them, in case %#',
  (scene) => {
    expect(play('ab-C|', scene).calls).toEqual(['3 send c']);
  },
);

describe('a preview by edits', () => {
  const edits = (diagram: string, scene: Scene = {}) => play(diagram, { has: ['editing'], ...scene });

  it('is sent, edited and made final, and the next message starts afresh', () => {
    expect(edits('a--b--C--a--B|')).toMatchObject({
      calls: ['0 send a', '3 edit #1 b', '6 edit #1 c', '9 send a', '12 edit #2 b'],
      receipts: ['#1 c', '#2 b'],
    });
  });

  it('shows only the newest of the drafts that waited', () => {
    expect(edits('abcd', { answers: { send: [9] } }).calls).toEqual(['0 send a', '9 edit #1 d']);
  });

  it('lets a message discard the waiting draft and await the one in flight', () => {
    expect(edits('a--bcD|', { answers: { edit: [9] } }).calls).toEqual(['0 send a', '3 edit #1 b', '12 edit #1 d']);
  });

  it('makes no call for a message that it already shows', () => {
    expect(edits('a--A|')).toMatchObject({ calls: ['0 send a'], receipts: ['#1 a'] });
  });

  it('takes "not modified" for a success', () => {
    expect(edits('a--B|', { answers: { edit: ['unchanged'] } })).toMatchObject({
      calls: ['0 send a', '3 edit #1 b'],
      receipts: ['#1 b'],
    });
  });

  it.for([wait(1000), 'retry', 'unsure'] as const)(
    'makes the last edit again after %j, and posts no copy',
    (answer) => {
      expect(edits('a--B|', { answers: { edit: [answer] } })).toMatchObject({
        calls: ['0 send a', '3 edit #1 b', '1005 edit #1 b'],
        receipts: ['#1 b'],
      });
    },
  );

  it.for(['retry', 'unsure'] as const)('does not count on a draft whose edit gave %s', (answer) => {
    expect(edits('a--b--B|', { answers: { edit: [answer] } }).calls.at(-1)).toBe('6 edit #1 b');
  });

  it('does not count on the old text after an edit with no answer', () => {
    expect(edits('a--b--A|', { answers: { edit: ['unsure'] } }).calls.at(-1)).toBe('6 edit #1 a');
  });

  it('is replaced if an edit that timed out could still overwrite the message', () => {
    expect(edits('a--bC|', { answers: { edit: ['hang'] } })).toMatchObject({
      calls: ['0 send a', '3 edit #1 b', '10003 send c', '10005 remove #1'],
      receipts: ['#2 c'],
    });
  });

  it('is replaced, and only then removed, if the last edit fails', () => {
    expect(edits('a--B|', { answers: { edit: ['fatal'] } })).toMatchObject({
      calls: ['0 send a', '3 edit #1 b', '5 send b', '7 remove #1'],
      receipts: ['#2 b'],
      notes: ['preview-replaced'],
    });
  });

  it('flags its replacement if it cannot be removed', () => {
    const { receipts, notes } = edits('a--BC|', { answers: { edit: ['fatal'], remove: ['fatal'] } });
    expect(receipts).toEqual(['#2 b (maybe repeated)', '#3 c']);
    expect(notes).toContain('preview-left');
  });

  it('stays if its replacement cannot be sent', () => {
    const { calls, error } = edits('a--B|', { answers: { edit: ['fatal'], send: [OK, 'fatal'] } });
    expect(calls).toEqual(['0 send a', '3 edit #1 b', '5 send b']);
    expect(error.undelivered).toEqual([message('b')]);
  });

  it('is not put back once deleted, but its message is sent', () => {
    expect(edits('a--b--c--D|', { answers: { edit: ['gone'] } })).toMatchObject({
      calls: ['0 send a', '3 edit #1 b', '9 send d'],
      receipts: ['#2 d'],
    });
  });

  it('flags the message if its own send had no answer', () => {
    expect(edits('a--b--CD|', { answers: { send: ['unsure'] } }).receipts).toEqual(['#1 c (maybe repeated)', '#2 d']);
  });

  it('is recovered by its nonce where the platform allows', () => {
    const { calls, sends, receipts } = edits('a--B|', {
      answers: { send: ['unsure'] },
      transport: { idempotent: true },
    });
    expect(calls).toEqual(['0 send a', '3 send a', '5 edit #1 b']);
    expect(sends[1]!.nonce).toBe(sends[0]!.nonce);
    expect(receipts).toEqual(['#1 b']);
  });

  it('is recovered while the platform still knows its nonce, though the model falls silent', () => {
    const { sends, receipts } = edits('a 400s B|', { answers: { send: ['unsure'] }, transport: { idempotent: true } });
    expect(sends.map(({ nonce }) => nonce)).toEqual([sends[0]!.nonce, sends[0]!.nonce]);
    expect(receipts).toEqual(['#1 b']);
  });

  it('is given up after three failures in a row, but still made final', () => {
    expect(edits('a--b--c--b--c--D--a--B|', { answers: { edit: times(3, 'retry') } })).toMatchObject({
      calls: ['0 send a', '3 edit #1 b', '6 edit #1 c', '9 edit #1 b', '15 edit #1 d', '21 send b'],
      notes: ['draft-dropped', 'draft-dropped', 'preview-fallback'],
    });
  });

  it('leaves answer text in the chat when the reply is cancelled', () => {
    expect(edits('a', { unsubscribeAt: 5 }).calls).toEqual(['0 send a']);
  });
});

describe('a status preview', () => {
  const status = (diagram: string, scene: Scene = {}) => play(diagram, { has: ['editing'], ...scene });

  it('turns into the answer', () => {
    expect(status('w--a--A|').calls).toEqual(['0 send Working', '3 edit #1 a']);
  });

  it.for([
    ['completes', 'w--|', undefined],
    ['fails', 'w--#', undefined],
    ['is cancelled', 'w', 3],
  ] as const)('is removed when the reply %s', ([, diagram, unsubscribeAt]) => {
    expect(status(diagram, { ...(unsubscribeAt && { unsubscribeAt }) }).calls).toEqual([
      '0 send Working',
      '3 remove #1',
    ]);
  });

  it('is removed though its id comes after the reply was cancelled', () => {
    expect(status('wA', { answers: { send: [9] }, unsubscribeAt: 3 }).calls).toEqual(['0 send Working', '9 remove #1']);
  });

  it('is removed after a permanent failure', () => {
    const { calls, ending } = status('w--A|', { answers: { edit: ['fatal'], send: [OK, 'fatal'] } });
    expect([calls.at(-1), ending]).toEqual(['7 remove #1', '9 error']);
  });

  it('is soon given up if it cannot be removed', () => {
    const { idleAt, notes } = status('w', { answers: { remove: times(99, 'retry') }, unsubscribeAt: 3 });
    expect(idleAt).toBeLessThan(5000);
    expect(notes.at(-1)).toBe('preview-left');
  });
});

describe('a native draft', () => {
  const has: Scene['has'] = ['draft', 'editing'];

  it('is preferred to edits, and ends in an ordinary message', () => {
    expect(play('a--b--B|', { has }).calls).toEqual(['0 draft a', '3 draft b', '6 send b']);
  });

  it('is refreshed through a silence, and not after its message', () => {
    expect(play('a 45s A 45s |', { has }).calls).toEqual([
      '0 draft a',
      '20000 draft a',
      '40000 draft a',
      '45001 send a',
    ]);
  });

  it('is not refreshed once the reply is cancelled', () => {
    expect(play('a', { has, unsubscribeAt: 9 })).toMatchObject({ calls: ['0 draft a'], idleAt: 9 });
  });

  it('never lands after the message', () => {
    expect(play('abB|', { has, answers: { draft: [9] } }).calls).toEqual(['0 draft a', '9 send b']);
  });

  it('falls back to edits, and those to no preview, and the message still arrives', () => {
    expect(play('a-----b--C|', { has, answers: { draft: ['fatal'], send: ['fatal'] } })).toMatchObject({
      calls: ['0 draft a', '2 send a', '9 send c'],
      notes: ['preview-fallback', 'preview-fallback'],
      receipts: ['#1 c'],
    });
  });

  it('is kept through failures that are not in a row', () => {
    const { calls } = play('a--b--c--d--a--b', {
      has,
      answers: { draft: ['retry', 'retry', OK, 'retry', 'retry'] },
      unsubscribeAt: 30,
    });
    expect(calls.map((call) => call.split(' ')[1])).toEqual(Array(6).fill('draft'));
  });

  it('belongs to one reply at a time in a chat', () => {
    const [first, second] = playTogether(['a--A|', { has }], ['-b-------c--C|', { has }]);
    expect(first!.calls).toEqual(['0 draft a', '3 send a']);
    expect(second!.calls).toEqual(['9 draft c', '12 send c']);
  });

  it('ends the reply when the reader stops it', () => {
    expect(play('a--b--B|', { has, answers: { draft: ['stopped'] } })).toMatchObject({
      calls: ['0 draft a'],
      ending: '2 complete',
      sourceLeftAt: 2,
    });
  });
});

describe('a native stream', () => {
  const values = { a: draft('one tw'), b: draft('one two thr'), C: message('one two three'), d: draft('**one** two') };
  const stream = (diagram: string, scene: Scene = {}) =>
    play(diagram, { has: ['stream', 'editing'], values, ...scene });

  it('is given only what will not change, then the rest, and is stopped', () => {
    expect(stream('a--b--C|')).toMatchObject({
      calls: ['0 startStream one', '3 appendStream #1 " two"', '6 appendStream #1 " three"', '8 stopStream #1'],
      receipts: ['#1 one two three'],
    });
  });

  it('is stopped and goes on by edits when shown text changes', () => {
    expect(stream('a--d-----C|').calls).toEqual([
      '0 startStream one',
      '3 stopStream #1',
      '5 edit #1 **one** two',
      '9 edit #1 one two three',
    ]);
  });

  it('goes on by edits in the same message once it has expired', () => {
    const { calls, receipts, notes } = stream('a--b 9ms C|', {
      answers: { appendStream: ['gone'], stopStream: ['gone'] },
    });
    expect(calls.slice(2)).toEqual(['5 stopStream #1', '7 edit #1 one two thr', '13 edit #1 one two three']);
    expect([receipts, notes]).toEqual([['#1 one two three'], ['stream-ended']]);
  });

  it('never repeats an append that may have got through', () => {
    expect(stream('a--C|', { answers: { appendStream: ['unsure'] } }).calls.slice(1)).toEqual([
      '3 appendStream #1 " two three"',
      '5 stopStream #1',
      '7 edit #1 one two three',
    ]);
  });

  it('makes up for an append that had no effect', () => {
    expect(stream('a--b--C|', { answers: { appendStream: ['retry'] } }).calls[2]).toBe(
      '6 appendStream #1 " two three"',
    );
  });

  it('is followed by a new message if it was deleted', () => {
    const { receipts } = stream('a--C|', { answers: { appendStream: ['gone'], stopStream: ['gone'], edit: ['gone'] } });
    expect(receipts).toEqual(['#2 one two three']);
  });

  it('flags the message if its start had no answer', () => {
    expect(stream('a--b--C|', { answers: { startStream: ['unsure'] } }).receipts).toEqual([
      '#1 one two three (maybe repeated)',
    ]);
  });

  it('falls back to edits if it cannot start', () => {
    expect(stream('a-----C|', { answers: { startStream: ['fatal'] } }).calls).toEqual([
      '0 startStream one',
      '2 send one tw',
      '6 edit #1 one two three',
    ]);
  });

  it('is tried when a native draft is refused', () => {
    const { calls } = stream('a', {
      has: ['draft', 'stream', 'editing'],
      answers: { draft: ['fatal'] },
      unsubscribeAt: 9,
    });
    expect(calls).toEqual(['0 draft one tw', '2 startStream one', '9 stopStream #1']);
  });

  it('gets one last edit if the message is more than text', () => {
    const C = { ...values.C, entities: [{ type: 'bold', offset: 0, length: 3 }] };
    expect(stream('a--C|', { values: { ...values, C } })).toMatchObject({
      calls: ['0 startStream one', '3 appendStream #1 " two three"', '5 stopStream #1', '7 edit #1 one two three'],
      receipts: ['#1 one two three'],
      notes: [],
    });
  });

  it('recovers a status by its nonce, as edits alone do', () => {
    const { calls } = stream('w 9s |', { answers: { send: ['unsure'] }, transport: { idempotent: true } });
    expect(calls).toEqual(['0 send Working', '2002 send Working', '9001 remove #1']);
  });

  it('is closed when the source fails', () => {
    expect(stream('a--#')).toMatchObject({ calls: ['0 startStream one', '3 stopStream #1'], ending: '5 error' });
  });

  it('is closed when the reply is cancelled, even if its id comes later', () => {
    expect(stream('a', { unsubscribeAt: 5 }).calls).toEqual(['0 startStream one', '5 stopStream #1']);
    expect(stream('aC', { answers: { startStream: [9] }, unsubscribeAt: 5 }).calls).toEqual([
      '0 startStream one',
      '9 stopStream #1',
    ]);
  });

  it('sends no more text once the reader has stopped it', () => {
    expect(stream('a--b--C|', { answers: { appendStream: ['stopped'] } })).toMatchObject({
      calls: ['0 startStream one', '3 appendStream #1 " two"', '5 stopStream #1'],
      ending: '7 complete',
    });
  });
});
