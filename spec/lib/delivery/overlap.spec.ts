import { asyncScheduler, concat, defer, lastValueFrom, NEVER, of, toArray } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { deliver, plainText } from '../../../index.js';
import { openConversations } from '../../../lib/delivery/seat.js';
import { memoryTransport } from '../../../testing/index.js';
import { message } from '../../support/marbles.js';
import { play, playTogether, times, type Scene } from './play.js';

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
