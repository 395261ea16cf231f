import fc from 'fast-check';
import { concat, interval, map, NEVER, of, Subject, take, tap, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { deliver, streamReply, telegram } from '../../../index.js';
import type { DeliveryEvent, Failure, Note, Update } from '../../../index.js';
import { memoryTransport } from '../../../testing/index.js';
import { collect, draft } from '../../support/marbles.js';
import { OK, play, times, wait } from './play.js';

describe('cancel', () => {
  it('leaves the source, awaits the call in flight, and sends no more', () => {
    expect(play('ABC', { answers: { send: [OK, 100] }, cancelAt: 10 })).toMatchObject({
      calls: ['0 send a', '2 send b'],
      receipts: ['#1 a', '#2 b'],
      sourceLeftAt: 10,
      settled: { seen: 'a\n\nb', stopped: true },
      ending: '102 complete',
      idleAt: 102,
    });
  });

  it.for([wait(60_000), 'retry'] as const)('ends the wait after %j at once', (answer) => {
    expect(play('AB|', { answers: { send: [OK, answer] }, cancelAt: 10 })).toMatchObject({
      settled: { seen: 'a', stopped: true },
      ending: '10 complete',
      idleAt: 10,
    });
  });

  it('gives up a call with no answer after three seconds, and says so', () => {
    expect(play('A|', { answers: { send: ['hang'] }, cancelAt: 10 })).toMatchObject({
      calls: ['0 send a'],
      notes: ['unconfirmed'],
      ending: '3010 complete',
      idleAt: 3010,
    });
  });

  it('closes a stream, but not past the deadline', () => {
    const scene = { values: { a: draft('one two th') }, cancelAt: 10 };
    expect(play('a', { ...scene, has: ['editing', 'stream'] })).toMatchObject({
      calls: ['0 startStream one two', '10 stopStream #1'],
      settled: { seen: 'one two', stopped: true },
    });
    expect(play('a', { ...scene, has: ['editing', 'stream'], answers: { stopStream: [wait(30_000)] } })).toMatchObject({
      notes: ['rate-limited', 'preview-left'],
      ending: '5010 complete',
      idleAt: 5010,
    });
  });

  it('has cut nothing short if the last message arrives', () => {
    expect(play('A|', { answers: { send: [100] }, cancelAt: 10 }).settled).toEqual({
      at: 100,
      seen: 'a',
      stopped: false,
    });
  });

  it('never opens the source if it came first', () => {
    expect(play('A|', { options: { cancel: AbortSignal.abort() } })).toMatchObject({
      sourceOpenedAt: NaN,
      settled: { seen: '', stopped: true },
      ending: '0 complete',
    });
  });

  it('completes though the source fails on the same signal', () => {
    const controller = new AbortController();
    const source = new Subject<Update>();
    controller.signal.addEventListener('abort', () => source.error(new Error('Aborted')));
    const endings: string[] = [];
    source
      .pipe(deliver(memoryTransport(telegram), { cancel: controller.signal }))
      .subscribe({ complete: () => endings.push('complete'), error: () => endings.push('error') });
    controller.abort();
    expect(endings).toEqual(['complete']);
  });

  it('keeps the receipt of a message whose preview is still to be removed', () => {
    const answers = { edit: ['fatal' as const], remove: [wait(1000)] };
    expect(play('a---B', { has: ['editing'], answers, cancelAt: 20 })).toMatchObject({
      receipts: ['#2 b (maybe repeated)'],
      calls: ['0 send a', '4 edit #1 b', '6 send b', '8 remove #1', '1010 remove #1'],
    });
  });
});

it('tells of a message that arrives after an unsubscribe', () => {
  const { events, settled } = play('AB', { answers: { send: [100] }, unsubscribeAt: 10 });
  expect(events).toContainEqual({ type: 'message', id: '#1', maybeRepeated: false });
  expect(settled).toEqual({ at: 100, seen: 'a', stopped: true });
});

describe('seen', () => {
  it.for([
    ['an edited preview', 'A---b---c', ['editing'], 'a\n\nc'],
    ['no status', 'A---w', ['editing'], 'a'],
    ['no native draft', 'A---b', ['draft'], 'a'],
  ] as const)('holds %s', ([, diagram, has, seen]) => {
    expect(play(diagram, { has: [...has], cancelAt: 50 }).settled?.seen).toBe(seen);
  });

  it('holds no edit that was refused', () => {
    expect(play('a---b', { has: ['editing'], answers: { edit: times(1, 'retry') }, cancelAt: 50 }).settled?.seen).toBe(
      'a',
    );
  });

  it("holds what a stream showed when the platform's button stopped it", () => {
    const values = { a: draft('one two th'), b: draft('one two three four') };
    const { settled } = play('a---b', { has: ['editing', 'stream'], values, answers: { appendStream: ['stopped'] } });
    expect(settled).toMatchObject({ seen: 'one two', stopped: true });
  });

  it('joins the pieces of one text as they were', () => {
    const text = `**${'bold words '.repeat(30)}end**\n\n\`\`\`js\n${'step();\n'.repeat(40)}\`\`\``;
    const chat = memoryTransport({ ...telegram, textChunkLimit: 100 });
    const events: DeliveryEvent[] = [];
    collect(of(text).pipe(streamReply(chat), deliver(chat, { onEvent: (event) => events.push(event) })));
    expect(chat.view().messages.length).toBeGreaterThan(5);
    expect(events.at(-1)).toMatchObject({ type: 'settled', seen: text, stopped: false });
  });
});

it('stops a synchronous source from within a subscriber', () => {
  const controller = new AbortController();
  const chat = memoryTransport(telegram);
  const messages = ['a', 'b'].map((text) => ({ type: 'message' as const, text }));
  collect(
    concat(messages, NEVER).pipe(
      deliver(chat, { cancel: controller.signal }),
      tap(() => controller.abort()),
    ),
  );
  expect(chat.view().messages.map(({ text }) => text)).toEqual(['a']);
});

it('knows what the chat shows, or says that it cannot, whenever it is cancelled and whatever fails', () => {
  const failure = fc.constantFrom<Failure>({ kind: 'retry' }, { kind: 'unsure' }, { kind: 'wait', ms: 700 });
  const scenes = fc.record({
    preview: fc.constantFrom('edits', 'draft', 'stream', 'none'),
    cancelAt: fc.nat(3000),
    replace: fc.nat(3),
    failures: fc.array(fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, failure), { minLength: 30 }),
  });
  const wordsOf = (text: string): string[] => text.match(/w\d+/g) ?? [];
  fc.assert(
    fc.property(scenes, ({ preview, cancelAt, replace, failures }) => {
      const scheduler = new VirtualTimeScheduler();
      const fail = () => (scheduler.now() > 0 ? failures.shift() : undefined);
      const chat = memoryTransport({ ...telegram, textChunkLimit: 60 }, { preview, latencyMs: 90, fail }, scheduler);
      const transport = { ...chat, rates: (key: string) => [{ key, calls: 100, perMs: 100 }] };
      const ids = Array.from({ length: replace }, (_, index) => `gone ${index}`);
      const controller = new AbortController();
      const ends: object[] = [];
      let isFlagged = false;
      let [seen, view] = ['', chat.view()];
      const onNote = ({ code }: Note) => (isFlagged ||= /unconfirmed|preview-left|maybe-repeated/.test(code));
      const onEvent = (event: DeliveryEvent) => {
        if (event.type === 'settled') [seen, view] = [event.seen, chat.view(), ends.push(event)];
      };
      interval(50, scheduler)
        .pipe(
          take(40),
          map((index) => `w${index} `),
          streamReply(chat, { draft: { throttleMs: 100 } }, scheduler),
          deliver(transport, { cancel: controller.signal, replace: ids, onNote, onEvent }, scheduler),
        )
        .subscribe();
      scheduler.schedule(() => controller.abort(), cancelAt);
      scheduler.flush();
      expect(ends).toHaveLength(1);
      expect(scheduler.now()).toBeLessThanOrEqual(cancelAt + 5000);
      expect(chat.view()).toBe(view);
      if (!isFlagged) expect(wordsOf(seen)).toEqual(view.messages.flatMap(({ text }) => wordsOf(text)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('owns up to an append that had no answer, after edits have taken the stream over', () => {
  const values = { a: draft('One two '), b: draft('One two three four ') };
  const answers = { appendStream: ['unsure'], edit: [wait(60_000)] };
  const { calls, notes } = play('a---b', { has: ['editing', 'stream'], values, answers, cancelAt: 5000 });
  expect(calls.map((call) => call.split(' ')[1])).toEqual(['startStream', 'appendStream', 'stopStream', 'edit']);
  expect(notes).toContain('unconfirmed');
});
