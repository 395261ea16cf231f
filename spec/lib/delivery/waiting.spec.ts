import { TestScheduler } from 'rxjs/testing';
import { describe, expect, it } from 'vitest';
import { createBudget, deliver, type CallName } from '../../../index.js';
import { draft, message } from '../../support/marbles.js';
import { play, playTogether, scripted, wait } from './play.js';

describe('stallMs', () => {
  it('ends typing, which comes back with the source', () => {
    expect(play('20s A 2s |', { has: ['typing'], options: { stallMs: 9000 } })).toMatchObject({
      calls: ['0 typing', '4000 typing', '8000 typing', '20000 send a', '21002 typing'],
      notes: ['stalled'],
    });
  });

  it('leaves no timer after ten minutes of silence', () => {
    expect(play('a', { has: ['draft', 'typing'] })).toMatchObject({ ending: 'open', idleAt: 600_000 });
  });

  it("frees the chat's draft", () => {
    const [, next] = playTogether(
      ['a', { has: ['draft'], options: { stallMs: 1000 } }],
      ['2s b 9ms B|', { has: ['draft'] }],
    );
    expect(next!.calls).toEqual(['2000 draft b', '2010 send b']);
  });
});

describe('a finished message', () => {
  const apart = (calls = 100) => ({ rates: (key: CallName) => [{ key, calls, perMs: key === 'send' ? 0 : 60_000 }] });
  const options = () => ({ budget: createBudget() });
  const values = { a: draft('one tw'), B: message('one two') };

  it('is sent anew when edits are limited and sends are not', () => {
    const scene = { transport: apart(), options: options(), answers: { edit: [wait(70_000)] } };
    const { calls } = play('a---b---C|', { has: ['editing'], ...scene });
    expect(calls).toEqual(['0 send a', '4 edit #1 b', '258 send c', '260 remove #1']);
  });

  it('uses one turn for that send', () => {
    const transport = { rates: (key: CallName) => [{ key, calls: 2, perMs: 60_000 }] };
    const { calls } = play('a---B|', {
      has: ['editing'],
      transport,
      options: options(),
      answers: { edit: [wait(70_000)] },
    });
    expect(calls).toContain('256 send b');
  });

  it('waits when a send would wait as well', () => {
    const { calls } = play('a---B|', { has: ['editing'], answers: { edit: [wait(5000)] } });
    expect(calls).toEqual(['0 send a', '4 edit #1 b', '5006 edit #1 b']);
  });

  it("does not wait for a stream's append", () => {
    const scene = { values, transport: apart(), options: options(), answers: { appendStream: [wait(70_000)] } };
    expect(play('a---B|', { has: ['editing', 'stream'], ...scene }).calls.slice(2)).toEqual([
      '256 send one two',
      '258 stopStream #1',
      '260 remove #1',
    ]);
  });

  it('does not wait for the stream before it to be stopped', () => {
    const scene = { values, transport: apart(), options: options(), answers: { stopStream: [wait(30_000)] } };
    const { calls } = play('a---BC|', { has: ['editing', 'stream'], ...scene });
    expect(calls.slice(2)).toEqual(['6 stopStream #1', '258 send c', '30008 stopStream #1']);
  });
});

it('keeps typing lit when the clock is set back', () => {
  const timers = new TestScheduler(() => {});
  const scheduler = {
    schedule: timers.schedule.bind(timers),
    now: () => timers.now() - (timers.now() > 1000 ? 3000 : 0),
  };
  const { transport, log } = scripted({ has: ['typing'] }, timers);
  timers.run(
    ({ cold }) =>
      void cold<never>('9s |')
        .pipe(deliver(transport, {}, scheduler))
        .subscribe(),
  );
  expect(log.calls).toEqual(['0 typing', '4000 typing', '8000 typing']);
});
