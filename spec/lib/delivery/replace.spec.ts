import { expect, it } from 'vitest';
import { plainText } from '../../../index.js';
import { play, type Scene } from './play.js';

const over = (replace: string[], scene: Scene = {}): Scene => ({ has: ['editing'], options: { replace }, ...scene });

it('edits the messages in turn, and removes those left over', () => {
  expect(play('AB|', over(['x', 'y', 'z']))).toMatchObject({
    calls: ['0 edit x a', '2 edit y b', '4 remove z'],
    receipts: ['x a', 'y b'],
  });
});

it('shows drafts in them, and goes on with its usual preview', () => {
  const { calls } = play('a--B--c--D|', over(['x'], { has: ['editing', 'draft'] }));
  expect(calls).toEqual(['0 edit x a', '3 edit x b', '6 draft c', '9 send d']);
});

it('shows no draft in a chat without previews', () => {
  const transport = { channel: { ...plainText, livePreview: false } };
  expect(play('a--B|', over(['x'], { transport })).calls).toEqual(['3 edit x b']);
});

it('keeps the order once a message had to be sent anew', () => {
  const { calls } = play('AB|', over(['x', 'y'], { answers: { edit: ['gone'] } }));
  expect(calls).toEqual(['0 edit x a', '2 send a', '4 send b', '6 remove y']);
});

it('sends anew where nothing can be edited', () => {
  expect(play('A|', over(['x'], { has: [] }))).toMatchObject({ calls: ['0 send a'], notes: ['not-replaced'] });
});

it('leaves the earlier reply if it fails before it has shown anything', () => {
  expect(play('--#', over(['x', 'y'])).calls).toEqual([]);
});

it('leaves no part of the earlier reply under a cancelled one', () => {
  expect(play('a', over(['x', 'y'], { cancelAt: 9 }))).toMatchObject({
    calls: ['0 edit x a', '9 remove y'],
    settled: { seen: 'a' },
  });
});

it('leaves the earlier reply if the new one is empty', () => {
  expect(play('|', over(['x', 'y'])).calls).toEqual([]);
});

it('writes no status over the earlier reply, since a status does not stay', () => {
  const values = { s: { type: 'draft', text: '…', status: true } } as const;
  expect(play('s---|', over(['x'], { values })).calls).toEqual([]);
  expect(play('a---s---|', over(['x'], { values }))).toMatchObject({ calls: ['0 edit x a'], settled: { seen: 'a' } });
  expect(play('A---s---|', over(['x', 'y'], { values })).calls).toEqual(['0 edit x a', '4 edit y …', '8 remove y']);
});

it('removes the earlier reply only once a file has arrived in its place', () => {
  const has = ['editing', 'upload'];
  expect(play('F|', over(['x'], { has })).calls).toEqual(['0 upload f.csv', '2 remove x']);
  expect(play('F', over(['x'], { has, answers: { upload: ['hang'] }, cancelAt: 1 })).calls).toEqual(['0 upload f.csv']);
});

it('keeps its preview if the file for the whole reply is refused', () => {
  const scene = { has: ['editing', 'upload'], options: { replace: ['x'], maxMessages: 1 } };
  expect(play('a--AB|', { ...scene, answers: { upload: ['fatal'] } })).toMatchObject({
    calls: ['0 edit x a', '5 upload reply.md'],
    settled: { seen: 'a' },
  });
  expect(play('a--AB|', scene).calls).toEqual(['0 edit x a', '5 upload reply.md', '7 remove x']);
});

it.for(['a', 'A'])('says so if it is cancelled while its edit to %s has no answer', (diagram) => {
  expect(play(diagram, over(['x', 'y'], { answers: { edit: ['hang'] }, cancelAt: 1 }))).toMatchObject({
    calls: ['0 edit x a'],
    notes: ['unconfirmed'],
  });
});
