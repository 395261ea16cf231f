import { describe, expect, it } from 'vitest';
import { draft } from '../../support/marbles.js';
import { play, times, wait, type Scene } from './play.js';

const within = (forMs: number, diagram: string, scene: Scene) =>
  play(diagram, { ...scene, transport: { idempotent: { forMs } } }).receipts;

describe('a platform that remembers a nonce for a stated time', () => {
  it('is trusted within that time, and not after it', () => {
    const scene = { answers: { send: times(3, 'unsure') } };
    expect([within(8000, 'A|', scene), within(7000, 'A|', scene)]).toEqual([['#1 a'], ['#1 a (maybe repeated)']]);
  });

  it('counts it from the start of the unanswered try, since that is when the platform may have got it', () => {
    expect(within(30_000, 'A|', { answers: { send: ['hang'] } })).toEqual(['#1 a (maybe repeated)']);
  });

  it.for([
    ['editing', 'send'],
    ['stream', 'startStream'],
  ] as const)('flags a preview by %s whose repeat came too late', ([ability, call]) => {
    const values = { a: { type: 'draft', text: 'a ' }, A: { type: 'message', text: 'a b' } } as const;
    const scene: Scene = { has: [ability], values, answers: { [call]: ['unsure', wait(9000)] } };
    expect(within(20_000, 'a 30s A|', scene)).toEqual(['#1 a b']);
    expect(within(5000, 'a 30s A|', scene)).toEqual([expect.stringContaining('maybe repeated')]);
  });
});

it.each([
  ['editing', { send: times(8, 'unsure') }, 'up to 8 copies'],
  ['editing', { send: ['unsure', 'fatal'] }, '1 copy'],
  ['stream', { startStream: ['unsure'], send: times(7, 'unsure') }, 'up to 8 copies'],
  ['buttons', { send: ['unsure', 'badMarkup', 'fatal'] }, '1 copy'],
] as const)(
  'counts every send that had no answer, a preview included, in its error: %s %j',
  (has, answers: any, copies) => {
    const values = { a: draft('a b c') };
    expect(play('a----A|', { has: [has], answers, values }).error.message).toContain(`may show ${copies} of it`);
  },
);
