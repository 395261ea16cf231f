import { describe, expect, it } from 'vitest';
import { canPreview } from '../../../lib/model/index.js';
import { draft, message } from '../../support/marbles.js';
import { play, scripted, type Scene } from './play.js';

const values = { a: draft('a '), b: draft('a b '), c: draft('a b c '), D: message('a b c d'), X: message('x') };
const stream = (diagram: string, scene: Scene = {}) => play(diagram, { has: ['stream'], values, ...scene });
const names = ({ calls }) => calls.map((call) => call.split(' ')[1]);

describe('a stream without editing', () => {
  it('counts as a preview', () => {
    expect(canPreview(scripted({ has: ['stream'] }, undefined).transport)).toBe(true);
  });

  it('grows into its message, whose formatting then needs no edit', () => {
    const D = { ...values.D, entities: [{ type: 'bold' as const, offset: 0, length: 1 }] };
    const report = stream('a--b--D|', { values: { ...values, D } });
    expect(names(report)).toEqual(['startStream', 'appendStream', 'appendStream', 'stopStream']);
    expect(report).toMatchObject({ receipts: ['#1 a b c d'], notes: [] });
  });

  it.for([undefined, 'extends', 'revises'] as const)('shows no status and no cards, if whole is %s', (whole) => {
    const w = { ...draft('Working'), status: true as const, tools: [{ id: '1', name: 'search', done: false }] };
    const report = stream('w--a--w--D|', { has: ['stream', 'cards'], whole, values: { ...values, w } });
    expect(report.calls.join()).not.toMatch(/Working|streamTools/);
    expect(report.receipts).toEqual(['#1 a b c d']);
  });

  it('is followed by the whole message once it has broken', () => {
    const report = stream('a--b--c--D|', { answers: { appendStream: ['gone'] } });
    expect(names(report)).toEqual(['startStream', 'appendStream', 'stopStream', 'send']);
    expect(report.receipts).toEqual(['#2 a b c d (maybe repeated)']);
    expect(report.notes).toContain('preview-left');
  });

  it('is followed by a message that does not go on from it, and the next message streams again', () => {
    const report = stream('a--X------a--D|');
    expect(report.receipts).toEqual(['#2 x (maybe repeated)', '#3 a b c d']);
  });

  it('is closed, and counts as seen, when the source fails', () => {
    const report = stream('a--#');
    expect([names(report), report.settled?.seen.trim()]).toEqual([['startStream', 'stopStream'], 'a']);
  });

  it('is closed before a file, with a note that it stays', () => {
    const report = stream('a--F|', { has: ['stream', 'upload'] });
    expect([names(report), report.notes]).toEqual([['startStream', 'stopStream', 'upload'], ['preview-left']]);
  });
});
