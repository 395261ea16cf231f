import { asyncScheduler, concat, defer, lastValueFrom, map, NEVER, of, switchMap, timer, toArray } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { deliver, plainText, sendReply } from '../../../index.js';
import { openConversations } from '../../../lib/delivery/turn.js';
import { memoryTransport } from '../../../testing/index.js';
import { draft, marbles, message } from '../../support/marbles.js';
import { play, playTogether, scripted, times, wait, type Scene } from './play.js';

const here = (scene: Scene = {}): Scene => ({ ...scene, transport: { conversation: 'chat' } });
const waits = { options: { overlap: 'wait' } } as const;

describe('wait', () => {
  it('opens each source once the replies before it have settled', () => {
    const replies = playTogether(['A 9ms |', here()], ['B 9ms |', here(waits)], ['C|', here(waits)]);
    expect(replies.map(({ sourceOpenedAt }) => sourceOpenedAt)).toEqual([0, 10, 20]);
    expect(replies[2]!.events[0]).toEqual({ type: 'wait', cause: 'overlap', ms: 20 });
  });

  it('does not wait for another conversation', () => {
    const [, other] = playTogether(['A 9ms |', here()], ['B|', { ...waits, transport: { conversation: 'other' } }]);
    expect(other!.calls).toEqual(['0 send b']);
  });

  it('can be cancelled in the queue, which holds for the next', () => {
    const [, second, third] = playTogether(
      ['A 9ms |', here()],
      ['B|', here({ ...waits, cancelAt: 5 })],
      ['C|', here(waits)],
    );
    expect(second).toMatchObject({ sourceOpenedAt: NaN, ending: '5 complete', settled: { stopped: true } });
    expect(third!.sourceOpenedAt).toBe(10);
  });

  it('needs a conversation key', () => {
    expect(() => play('A|', waits)).toThrow(/overlap must be .* no conversation key/);
  });
});

describe('interrupt', () => {
  it('cancels open and queued replies, and then goes ahead', () => {
    const [first, second, third] = playTogether(
      ['(AB)', here()],
      ['C|', here(waits)],
      ['D|', here({ options: { overlap: 'interrupt' } })],
    );
    expect(first).toMatchObject({ calls: [], settled: { stopped: true } });
    expect(second).toMatchObject({ sourceOpenedAt: NaN, ending: '0 complete' });
    expect(third!.receipts).toEqual(['#1 d']);
  });

  it('opens its source after code that awaits the earlier reply has gone on, and is then forgotten', async () => {
    const chat = memoryTransport(plainText, { latencyMs: 5 });
    const history: string[] = [];
    const first = lastValueFrom(concat(of(message('a'), message('b')), NEVER).pipe(deliver(chat), toArray()));
    void first.then((receipts) => history.push(...receipts.map((receipt) => receipt.message.text)));
    const second = defer(() => of(message(`after ${history.join()}`)));
    await lastValueFrom(second.pipe(deliver(chat, { overlap: 'interrupt' })));
    expect(chat.view().messages.map(({ text }) => text)).toEqual(['a', 'after a']);
    expect(openConversations(asyncScheduler)).toBe(0);
  });
});

describe('after a reply that was stopped', () => {
  const slow = { answers: { send: [100] } };

  it.for([{ cancelAt: 10 }, { unsubscribeAt: 10 }])('opens the source once that has settled: %j', (stop) => {
    const [first, second] = playTogether(['AB', here({ ...slow, ...stop })], ['C|', here({ startAt: 20 })]);
    expect([first!.settled?.at, second!.sourceOpenedAt]).toEqual([100, 100]);
    expect(second!.events[0]).toEqual({ type: 'wait', cause: 'overlap', ms: 80 });
  });

  it('waits for one that a third reply has interrupted', () => {
    const replies = playTogether(
      ['AB', here(slow)],
      ['C 50ms |', here({ startAt: 10, options: { overlap: 'interrupt' } })],
      ['D|', here({ startAt: 20 })],
    );
    expect(replies.map(({ sourceOpenedAt }) => sourceOpenedAt)).toEqual([0, 100, 100]);
  });

  it('waits for one that came later, too', () => {
    const [, second] = playTogether(
      ['30ms |', here()],
      ['B|', here(waits)],
      ['C', here({ ...slow, startAt: 5, cancelAt: 10 })],
    );
    expect(second!.sourceOpenedAt).toBe(105);
  });

  it('waits for one that is stopped just as the turn comes', () => {
    const [, second, third] = playTogether(
      ['30ms |', here()],
      ['B|', here(waits)],
      ['C', here({ ...slow, startAt: 5, options: { cancel: defer(() => timer(25)) } })],
    );
    expect([third!.sourceLeftAt, second!.sourceOpenedAt]).toEqual([30, 105]);
  });

  it('waits no longer than five seconds for the clean-up after an unsubscribe', () => {
    const stuck = { has: ['editing', 'stream'], answers: { stopStream: [wait(50_000)] } } satisfies Scene;
    const [, second] = playTogether(
      ['a', here({ ...stuck, values: { a: draft('one two') }, unsubscribeAt: 10 })],
      ['B|', here({ startAt: 20 })],
    );
    expect(second!.sourceOpenedAt).toBe(5020);
  });

  it('does not wait for one that signal stopped, or for another conversation', () => {
    const [, , third] = playTogether(
      ['A|', here({ ...slow, signalAt: 0 })],
      ['B', { ...slow, transport: { conversation: 'other' }, cancelAt: 10 }],
      ['C|', here({ startAt: 20 })],
    );
    expect(third!.sourceOpenedAt).toBe(20);
  });

  it(
    'keeps the answers in order under switchMap',
    marbles((m) => {
      const { transport, log } = scripted(here({ answers: { send: [6] } }), m.scheduler);
      const answer = m.cold('AB|', { A: message('a'), B: message('b') });
      const ids = m.hot('q-q-q|').pipe(
        switchMap(() => answer.pipe(deliver(transport, {}, m.scheduler))),
        map(({ id }) => id),
      );
      m.expect(ids).toBeObservable('--------x-(y|)', { x: '#2', y: '#3' });
      m.expect(answer).toHaveSubscriptions(['^-!', '------^-!']);
      m.flush();
      expect(log.calls).toEqual(['0 send a', '6 send a', '8 send b']);
    }),
  );

  it('opens the source after code that awaits a reply which settled at once, and then at once again', async () => {
    const chat = memoryTransport(plainText);
    const controller = new AbortController();
    const log: string[] = [];
    const source = defer(() => (log.push('opened'), of('Hi')));
    void sendReply(NEVER, chat, { cancel: controller.signal, typing: false }).then(() => log.push('awaited'));
    controller.abort();
    await sendReply(source, chat);
    expect(log).toEqual(['awaited', 'opened']);

    const third = sendReply(source, chat);
    expect(log).toHaveLength(3);
    await third;
    expect(openConversations(asyncScheduler)).toBe(0);
  });
});

describe('allow', () => {
  it('sends the messages that are ready together in one run', () => {
    const [first, second] = playTogether(['(AB|)', here()], ['(CD|)', here()]);
    expect([...first!.calls, ...second!.calls]).toEqual(['0 send a', '2 send b', '50 send c', '52 send d']);
  });

  it("quotes again after another reply's message", () => {
    const [first] = playTogether(['A 99ms B 9ms C|', here()], ['20ms D|', here()]);
    expect(first!.sends.map(({ reply }) => reply)).toEqual([true, true, false]);
  });

  it('does not wait for long behind a reply that gets nothing out', () => {
    const [, second] = playTogether(['A|', here({ answers: { send: times(7, 'retry') } })], ['B', here()]);
    expect(second!.calls).toEqual(['15050 send b']);
  });
});
