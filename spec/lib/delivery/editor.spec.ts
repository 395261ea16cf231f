import { describe, expect, it } from 'vitest';
import { play, wait, type Scene } from './play.js';

const edits = (diagram: string, scene: Scene = {}) => play(diagram, { has: ['editing'], ...scene });

describe('the nonce of a change', () => {
  const nonces = (...args: Parameters<typeof edits>) =>
    edits(...args).nonces.map((nonce, _, all) => all.indexOf(nonce));

  it('is new for each edit, even one back to an earlier text', () => {
    expect(nonces('a--b--c--B|')).toEqual([0, 1, 2]);
  });

  it('is the same for every try of an edit', () => {
    expect(nonces('a--b--C|', { answers: { edit: [2, 'unsure', wait(500)] } })).toEqual([0, 1, 1, 1]);
    expect(nonces('a--b--B|', { answers: { edit: ['unsure'] } })).toEqual([0, 0]);
  });

  it('is the same for every try of a removal', () => {
    expect(nonces('w--|', { answers: { remove: ['unsure', 'retry'] } })).toEqual([0, 0, 0]);
  });
});

describe('a cap on edits', () => {
  it('spreads the drafts ever wider, and keeps the last edit for the message', () => {
    expect(edits('a--b 40s c 100s d 100s A|', { maxEdits: 3 }).calls).toEqual([
      '0 send a',
      '30002 edit #1 b',
      '120004 edit #1 c',
      '240006 edit #1 a',
    ]);
  });

  it('holds no message up, and starts afresh with the next', () => {
    expect(edits('a--b--C--a--b 31s B|', { maxEdits: 3 }).calls).toEqual([
      '0 send a',
      '6 edit #1 c',
      '9 send a',
      '30011 edit #2 b',
    ]);
  });

  it('shows the start of an answer at once in place of a status', () => {
    expect(edits('w--a', { maxEdits: 3 }).calls).toEqual(['0 send Working', '3 edit #1 a']);
  });

  it.for([
    ['unsure', 2],
    ['retry', 3],
  ] as const)('counts an edit only if it may have arrived: %s', ([answer, count]) => {
    expect(edits('a--b 200s c 200s D|', { maxEdits: 2, answers: { edit: [answer] } }).nonces).toHaveLength(count);
  });

  it('keeps one more for buttons', () => {
    const options = { buttons: [{ label: 'Docs', url: 'https://example.com/' }] };
    expect(edits('a--b 200s C|', { has: ['editing', 'buttons'], maxEdits: 2, options }).nonces).toHaveLength(1);
  });
});
