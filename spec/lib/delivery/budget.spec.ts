import fc from 'fast-check';
import { switchMap, take, timer, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createBudget } from '../../../index.js';
import type { Rate } from '../../../index.js';
import { Ledger } from '../../../lib/delivery/budget/ledger.js';
import { draft, message as finished } from '../../support/marbles.js';
import { OK, playTogether, wait } from './play.js';
import type { Scene } from './play.js';

const rate = (key: string, calls: number, perMs = 100): Rate => ({ key, calls, perMs });

function bench(budget = createBudget()) {
  const scheduler = new VirtualTimeScheduler();
  const clock = {
    setBackMs: 0,
    now: () => scheduler.now() - clock.setBackMs,
    schedule: scheduler.schedule.bind(scheduler),
  };
  const user = { scheduler: clock, onNote: () => {} };
  const started: string[] = [];
  const ask =
    (urgent: boolean) =>
    (name: string, rates: Rate[], takesMs = 0) =>
      budget
        .acquire(rates, urgent, user)
        .pipe(
          switchMap(() => (started.push(`${scheduler.now()} ${name}`), timer(takesMs, scheduler))),
          take(1),
        )
        .subscribe();
  return {
    scheduler,
    clock,
    message: ask(true),
    preview: ask(false),
    pause: (keys: string[], ms: number) => budget.pause(keys, ms, user),
    run: () => (scheduler.flush(), started),
  };
}

describe('a budget', () => {
  it('lets messages through in turn, at the rate', () => {
    const { message, run } = bench();
    for (const name of 'abcde') message(name, [rate('bot', 2)]);
    expect(run()).toEqual(['0 a', '0 b', '100 c', '100 d', '200 e']);
  });

  it('counts the window from the end of a call', () => {
    const { message, run } = bench();
    for (const name of 'ab') message(name, [rate('bot', 1)], 30);
    expect(run()).toEqual(['0 a', '130 b']);
  });

  it('holds a call to all its keys, and lets other chats pass one that waits for its own', () => {
    const { message, run } = bench();
    for (const chat of 'aabc') message(chat, [rate('bot', 2), rate(chat, 1, 500)]);
    expect(run()).toEqual(['0 a', '0 b', '100 c', '500 a']);
  });

  it('puts a message ahead of previews that came first', () => {
    const { message, preview, run } = bench();
    for (const name of 'pq') preview(name, [rate('bot', 1)]);
    message('m', [rate('bot', 1)]);
    expect(run()).toEqual(['0 p', '100 m', '200 q']);
  });

  it('keeps a third of a rate free for messages', () => {
    const { message, preview, scheduler, run } = bench();
    for (let n = 0; n < 30; n++) preview('p', [rate('bot', 9, 600)]);
    scheduler.schedule(() => ['m', 'm', 'm'].forEach((name) => message(name, [rate('bot', 9, 600)])), 550);
    expect(run().slice(0, 9)).toEqual(['0 p', '0 p', '100 p', '200 p', '300 p', '400 p', '550 m', '550 m', '550 m']);
  });

  it('pauses only the keys that it is told to, and keeps the longer of two pauses', () => {
    const { message, pause, run } = bench();
    pause(['a'], 900);
    pause(['a'], 50);
    for (const chat of 'ab') message(chat, [rate('bot', 9), rate(chat, 9)]);
    expect(run()).toEqual(['0 b', '900 a']);
  });

  it('pauses calls that were already waiting', () => {
    const { message, pause, run } = bench();
    for (const name of 'ab') message(name, [rate('bot', 1)]);
    pause(['bot'], 900);
    expect(run()).toEqual(['0 a', '900 b']);
  });

  it('spends nothing and keeps no timer on a call that is withdrawn', () => {
    const { message, scheduler, run } = bench();
    const [, b, , d] = ['a', 'b', 'c', 'd'].map((name) => message(name, [rate('bot', 1)]));
    scheduler.schedule(() => [b, d].forEach((call) => call!.unsubscribe()), 50);
    expect(run()).toEqual(['0 a', '100 c']);
    expect(scheduler.now()).toBe(100);
  });

  it('lets a burst through, then one call for each refill, and saves up no more than the burst', () => {
    const { message, scheduler, run } = bench();
    const send = (names: string) => names.split('').forEach((name) => message(name, [{ ...rate('bot', 1), burst: 3 }]));
    send('abcde');
    scheduler.schedule(() => send('fghi'), 5000);
    expect(run()).toEqual(['0 a', '0 b', '0 c', '100 d', '200 e', '5000 f', '5000 g', '5000 h', '5100 i']);
  });

  it('lets previews have a tenth of a burst, and all of its refill', () => {
    const { preview, run } = bench();
    for (const name of 'pqrs') preview(name, [{ ...rate('bot', 1), burst: 20 }]);
    expect(run()).toEqual(['0 p', '0 q', '100 r', '200 s']);
  });

  it('lets a preview pass a slow message that holds part of a burst', () => {
    const { message, preview, run } = bench();
    const rates = [{ ...rate('bot', 1), burst: 10 }];
    message('a', rates, 30_000);
    preview('p', rates);
    expect(run()).toEqual(['0 a', '0 p']);
  });

  it.each([30, 3000])('keeps its pace and order when the clock is set back %i ms', (ms) => {
    const { message, scheduler, clock, run } = bench();
    for (const name of 'abc') message(name, [rate('bot', 1)]);
    scheduler.schedule(() => (clock.setBackMs = ms), 50);
    scheduler.schedule(() => message('d', [rate('bot', 1)]), 150);
    expect(run()).toEqual(['0 a', '100 b', '200 c', '300 d']);
  });

  it('on workerd, gives up the place and the slot of a request that was ended without notice', () => {
    vi.stubGlobal('navigator', { userAgent: 'Cloudflare-Workers' });
    onTestFinished(() => void vi.unstubAllGlobals());
    const { message, scheduler, run } = bench();
    for (const name of 'ab') message(name, [rate('bot', 1)], 50);
    scheduler.actions.length = 0;
    message('c', [rate('bot', 1)]);
    expect(run()).toEqual(['0 a', '3120 c']);
  });

  it('carries nothing from one scheduler to another', () => {
    const budget = createBudget();
    const [first, second] = [bench(budget), bench(budget)];
    first.message('a', [rate('bot', 1)]);
    first.pause(['bot'], 900);
    second.message('b', [rate('bot', 1)]);
    expect(second.run()).toEqual(['0 b']);
  });

  it('forgets idle keys, but not a paused one', () => {
    const scheduler = new VirtualTimeScheduler();
    const ledger = new Ledger(scheduler);
    const use = (key: string) =>
      ledger
        .acquire([rate(key, 1)], true)
        .subscribe()
        .unsubscribe();
    for (let n = 0; n < 1000; n++) use(`chat ${n}`);
    ledger.pause(['chat 0'], 60_000);
    expect(ledger.size).toBe(1000);
    scheduler.schedule(() => use('later'), 5000);
    scheduler.flush();
    expect(ledger.size).toBe(2);
  });

  it('remembers a key with no limit only once it is paused', () => {
    const scheduler = new VirtualTimeScheduler();
    const ledger = new Ledger(scheduler);
    const starts: number[] = [];
    const use = () => ledger.acquire([rate('free', Infinity)], true).subscribe(() => starts.push(scheduler.now()));
    use();
    expect(ledger.size).toBe(0);
    ledger.pause(['free'], 500);
    use();
    scheduler.flush();
    expect(starts).toEqual([0, 500]);
  });
});

describe('replies that name the same key', () => {
  const transport = { rates: () => [rate('bot', 1)] };

  it('share it with nothing set up, and take turns', () => {
    const [first, second] = playTogether(['AB|', { transport }], ['CD|', { transport }]);
    expect(first!.calls).toEqual(['0 send a', '204 send b']);
    expect(second!.calls).toEqual(['102 send c', '306 send d']);
  });

  it('do not share it when one has its own budget', () => {
    const [, second] = playTogether(['A|', { transport }], ['B|', { transport, options: { budget: createBudget() } }]);
    expect(second!.calls).toEqual(['0 send b']);
  });

  it('all wait when one is throttled', () => {
    const [, second] = playTogether(['A|', { transport, answers: { send: [wait(5000)] } }], ['B|', { transport }]);
    expect(parseInt(second!.calls[0]!)).toBeGreaterThanOrEqual(5002);
  });

  it('go on when the wait names only the key of one chat', () => {
    const inChat = (chat: string) => ({ rates: () => [rate('bot', 9), rate(chat, 9)] });
    const send = [{ kind: 'wait', ms: 5000, keys: ['one'] } as const];
    const [, second] = playTogether(
      ['A|', { transport: inChat('one'), answers: { send } }],
      ['9ms B|', { transport: inChat('two') }],
    );
    expect(second!.calls).toEqual(['9 send b']);
  });

  const drafting: Scene = { has: ['editing'], transport };
  const letters = 'abcdefghijklmnopqrstuvwxyz'.split('');
  const values = Object.fromEntries(letters.map((letter) => [letter, draft(letter)]));
  /** New drafts for about 1.3 s. */
  const busy = letters.join('').repeat(50);
  const calm = letters.join(' 49ms ');

  it('get equal shares for their drafts, however often each has a new one', () => {
    const scene = { ...drafting, values, unsubscribeAt: 1200 };
    const replies = playTogether([busy, scene], [busy, scene], [calm, scene]);
    expect(replies.map(({ calls }) => calls.length)).toEqual([4, 4, 4]);
  });

  it("never keep a message waiting behind another's drafts", () => {
    const scene = { ...drafting, values };
    const [first] = playTogether(['150ms A|', { transport }], [busy, scene], [busy, scene], [busy, scene]);
    expect(first!.calls).toEqual(['204 send a']);
  });
});

describe('replies that share a burst', () => {
  const sharing = (burst: number): Scene => ({
    has: ['editing'],
    transport: { rates: () => [{ ...rate('bot', 1, 1000), burst }] },
  });

  it.each([
    ['a-b-------A|', ['0 send a', '10 edit #1 a!']],
    ['----------A|', ['10 send a!']],
  ])('send a crowd that comes after %s at the same times', (diagram, calls) => {
    const scene = sharing(3);
    const first = { ...scene, values: { A: finished('a!') } };
    const replies = playTogether([diagram, first], ['20ms B|', scene], ['21ms C|', scene], ['22ms D|', scene]);
    expect(replies.map((reply) => reply.calls)).toEqual([calls, ['20 send b'], ['1012 send c'], ['2012 send d']]);
  });

  it('still send with a burst of one', () => {
    expect(playTogether(['AB|', sharing(1)])[0]!.calls).toEqual(['0 send a', '1002 send b']);
  });

  it('finish at most a call later for their previews, whenever they start and end', () => {
    const lives = fc.array(fc.tuple(fc.nat(4000), fc.nat(1500), fc.nat(1500)), { minLength: 1, maxLength: 25 });
    fc.assert(
      fc.property(lives, fc.integer({ min: 2, max: 22 }), (all, burst) => {
        const ends = (one: string, two: string) =>
          playTogether(...all.map(([a, b, c]) => [`${a}ms ${one} ${b}ms ${two} ${c}ms (C|)`, sharing(burst)] as any))
            .map(({ ending }) => parseInt(ending))
            .toSorted((x, y) => x - y);
        const without = ends('-', '-');
        expect(Math.max(...ends('a', 'b').map((at, rank) => at - without[rank]!))).toBeLessThanOrEqual(OK);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});
