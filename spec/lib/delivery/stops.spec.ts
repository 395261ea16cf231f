import { asyncScheduler, EMPTY, map, merge, of, Subject, throwError, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { deliver, plainText, type DeliveryEvent, type Update } from '../../../index.js';
import type { DeliveryResult } from '../../../lib/delivery/hooks.js';
import { aborts } from '../../../lib/support/aborts.js';
import { deliverWith } from '../../../operators/deliver.js';
import { memoryTransport } from '../../../testing/index.js';
import { collect, draft, marbles, message, texts } from '../../support/marbles.js';
import { OK, play, playTogether, scripted, type Scene } from './play.js';

const here = (scene: Scene = {}): Scene => ({ ...scene, transport: { conversation: 'chat' } });
const MESSAGES = { A: message('a'), B: message('b'), C: message('c') };

describe('aborts', () => {
  it.for([
    ['--a-b|', '--(a|)'],
    ['--|', '-'],
    ['--#', '--#'],
  ] as const)('turns the observable %s into %s', ([stop, expected]) => {
    marbles((m) => m.expect(aborts(m.cold(stop))).toBeObservable(expected))();
  });

  it("gives a signal's reason, whether it aborts before or after the subscription", () => {
    const controller = new AbortController();
    const reasons: unknown[] = [];
    aborts(controller.signal).subscribe((reason) => reasons.push(reason));
    controller.abort('why');
    aborts(controller.signal).subscribe((reason) => reasons.push(reason));
    expect(reasons).toEqual(['why', 'why']);
  });

  it.for(['cancel', 'signal'])('names the option %s in its refusal', (name) => {
    const expected = new RegExp(`^${name} must be an AbortSignal or an observable`);
    expect(() => aborts(new AbortController() as never, name)).toThrow(expected);
    expect(() => play('A|', { options: { [name]: Promise.resolve() } })).toThrow(expected);
  });
});

describe('cancel as an observable', () => {
  it.for([
    ['a value cancels', '-----x', '--a---(b|)', '^----!', '^----!'],
    ['an error cancels, and then fails the reply', '-----#', '--a---(b#)', '^----!', '^----!'],
    ['completion does nothing', '-----|', '--a---b---(c|)', '^--------!', '^----!'],
    ['it is left when the reply ends', '-', '--a---b---(c|)', '^--------!', '^---------!'],
  ] as const)('%s', ([, stop, expected, sourceLife, cancelLife]) => {
    marbles((m) => {
      const { transport } = scripted({}, m.scheduler);
      const [source, cancel] = [m.cold('A---B---C|', MESSAGES), m.cold(stop)];
      const sent = source.pipe(
        deliver(transport, { cancel }, m.scheduler),
        map((receipt) => receipt.message.text),
      );
      m.expect(sent).toBeObservable(expected);
      m.expect(source).toHaveSubscriptions(sourceLife);
      m.expect(cancel).toHaveSubscriptions(cancelLife);
    })();
  });

  it('is heard while the reply waits for its turn', () => {
    const [, second] = playTogether(
      ['A 9ms |', here()],
      ['B|', here({ options: { overlap: 'wait', cancel: timer(5) } })],
    );
    expect(second).toMatchObject({ sourceOpenedAt: NaN, ending: '5 complete', result: { stoppedBy: 'cancel' } });
  });

  it.for([
    [of(1), NaN, '0 complete'],
    [throwError(() => 'broken'), NaN, '0 error'],
    [EMPTY, 0, '2 complete'],
  ] as const)('can end at once (%#)', ([cancel, sourceOpenedAt, ending]) => {
    expect(play('A|', { options: { cancel } })).toMatchObject({ sourceOpenedAt, ending });
  });
});

describe('stoppedBy', () => {
  const slow = { answers: { send: [100] } };

  it.for([
    ['cancel', 'AB', { cancelAt: 10 }],
    ['cancel', 'AB', { unsubscribeAt: 10 }],
    ['cancel', 'AB', { cancelAt: 10, signalAt: 20 }],
    ['signal', 'A 20ms |', { signalAt: 10 }],
    ['signal', 'AB', { signalAt: 10, cancelAt: 20 }],
    ['reader', 'AB', { answers: { send: ['stopped'] } }],
  ] satisfies [string, string, Scene][])('is %s for %s with %j', ([stoppedBy, diagram, scene]) => {
    expect(play(diagram, { ...slow, ...scene }).events.at(-1)).toMatchObject({ stopped: true, stoppedBy });
  });

  it('is interrupt for a reply that a newer one stops', () => {
    const [first] = playTogether(['AB', here(slow)], ['C|', here({ startAt: 10, options: { overlap: 'interrupt' } })]);
    expect(first!.events.at(-1)).toEqual({ type: 'settled', seen: 'a', stopped: true, stoppedBy: 'interrupt' });
  });

  it.for([{}, { signalAt: 10 }, { cancelAt: 10 }])('is missing when nothing was cut short: %j', (scene) => {
    expect(play('A|', { ...slow, ...scene }).events.at(-1)).toStrictEqual({
      type: 'settled',
      seen: 'a',
      stopped: false,
    });
  });

  it('is signal though the source hears of it first', () => {
    const controller = new AbortController();
    const source = new Subject<Update>();
    const events: DeliveryEvent[] = [];
    controller.signal.addEventListener('abort', () => source.complete());
    const options = { signal: controller.signal, typing: false, onEvent: (event: DeliveryEvent) => events.push(event) };
    source.pipe(deliver(memoryTransport(plainText), options)).subscribe();
    controller.abort();
    expect(events).toMatchObject([{ type: 'settled', stoppedBy: 'signal' }]);
  });
});

describe('signal', () => {
  it.for([timer(3), of(1), throwError(() => 'broken')])('changes nothing once the source is open (%#)', (signal) => {
    expect(play('A---B|', { options: { signal } })).toMatchObject({
      calls: ['0 send a', '4 send b'],
      ending: '6 complete',
    });
  });

  it.for([
    { signalAt: 5, at: 5 },
    { options: { signal: AbortSignal.abort() }, at: 0 },
  ])('ends a reply that waits for its turn at $at ms, which holds for the next', ({ at, options, ...scene }) => {
    const [, second, third] = playTogether(
      ['A 9ms |', here()],
      ['B|', here({ ...scene, options: { ...options, overlap: 'wait' } })],
      ['C|', here({ options: { overlap: 'wait' } })],
    );
    expect(second).toMatchObject({ sourceOpenedAt: NaN, ending: `${at} complete`, result: { stoppedBy: 'signal' } });
    expect(third!.sourceOpenedAt).toBe(10);
  });
});

describe('the hooks', () => {
  it.for([
    [{ cancelAt: 10 }, 'ab', 'c'],
    [{ unsubscribeAt: 10 }, 'ab', 'c'],
    [{ answers: { send: [OK, 'stopped'] } }, 'a', 'bc'],
    [{ answers: { send: [OK, 'fatal'] } }, 'a', 'bc'],
    [{}, 'abc', ''],
  ] satisfies [Scene, string, string][])('give what was sent and what was not: %j', ([scene, sent, unsent]) => {
    const { receipts, undelivered, seen } = play('ABC|', { answers: { send: [OK, 100] }, ...scene }).result!;
    expect(receipts.map((receipt) => receipt.message.text).join('')).toBe(sent);
    expect(seen.replaceAll('\n', '')).toBe(sent);
    expect(texts(undelivered).join('')).toBe(unsent);
  });

  it.for([
    ['a cancel', [10], '---x', 'bc'],
    ["the reader's stop", ['stopped'], '-', 'abc'],
  ] as const)('take what the source still holds at %s, and send none of it', ([, send, stop, unsent]) => {
    marbles((m) => {
      const { transport, log } = scripted({ has: ['editing'], answers: { send: [...send] } }, m.scheduler);
      const held = new Subject<Update>();
      let result: DeliveryResult | undefined;
      const onHalt = () => [message('c'), draft('d')].forEach((update) => held.next(update));
      merge(m.cold('AB', MESSAGES), held)
        .pipe(deliverWith(transport, { cancel: m.cold(stop) }, m.scheduler, { onHalt, onEnd: (end) => (result = end) }))
        .subscribe();
      m.flush();
      expect(log.calls).toEqual(['0 send a']);
      expect(texts(result!.undelivered).join('')).toBe(unsent);
      expect(held.observed).toBe(false);
    })();
  });

  it('do not tell of a halt once the source has ended', () => {
    let halts = 0;
    const chat = memoryTransport(plainText, { latencyMs: 100 });
    const hooks = { onHalt: () => void (halts += 1) };
    const { values } = collect(
      of(message('a'), message('b')).pipe(deliverWith(chat, { cancel: timer(10) }, asyncScheduler, hooks)),
    );
    expect([values.length, halts]).toEqual([1, 0]);
  });
});
