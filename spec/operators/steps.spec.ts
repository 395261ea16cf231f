import { concatWith, from, map, NEVER, of, takeUntil, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { markdown, telegram, toDraftUpdates } from '../../index.js';
import { collect, events, marbles, message, texts } from '../support/marbles.js';
import { stockCases } from './stockCases.js';

const start = (id, name = id) => ({ type: 'tool_start', id, name }) as const;
const progress = (id, text) => ({ type: 'tool_progress', id, text }) as const;
const values = {
  ...events,
  i: { type: 'tool_input', id: '1', input: { q: 'secret' } },
  p: progress('1', '3 of\n10'),
  x: { ...events.f, error: true },
  q: { type: 'approval', id: 'a', toolId: '1', name: 'search' },
  o: { type: 'approval', id: 'b', name: 'deploy' },
  g: start('2', 'fetch'),
  a: 'One',
};

const expectStatus = (source, result, shown, options?) =>
  marbles((m) => {
    const updates = m
      .cold(source, values)
      .pipe(toDraftUpdates(markdown, { status: 'steps', throttleMs: 0, ...options }));
    m.expect(updates.pipe(map(({ text }) => text))).toBeObservable(result, shown);
  })();
const lastOf = (inputs, options?, channel = markdown) =>
  collect(from(inputs).pipe(toDraftUpdates(channel, { status: 'steps', throttleMs: 0, ...options }))).values.at(-1);

describe("status: 'steps'", () => {
  const lines = { S: '⏳ search', P: '⏳ search · 3 of 10', F: '✅ search', X: '❌ search', Q: '⏸️ search', A: 'One' };

  stockCases(
    toDraftUpdates(markdown, { status: 'steps' }),
    [events.s, 'One'],
    [{ type: 'draft', text: lines.S, status: true, tools: [{ id: '1', name: 'search', done: false }] }, message('One')],
  );

  it.for([
    ['shows progress while a tool runs, and never its input', '-s-i-p-f-|', '-S-S-P-F-|'],
    ['goes on running after the end of its response', '-s-m-p-x-|', '-S---P-Y-|'],
    ['shows a tool that waits, and then runs', '-s-m-q-p-f|', '-S---Q-P-F|'],
    ['lists a request that belongs to no call', '-o-|', '-O-|'],
    ['has a line for each tool', '-s-x-g-|', '-S-X-G-|'],
    ['never draws progress that the end follows at once', '-s-(pf)-|', '-S-F----|'],
    ['shows that the model thinks, and not what', '-r-s-f-r-|', '-T-S-F-R-|'],
  ])('%s', ([, source, result]) =>
    expectStatus(source, result, {
      ...lines,
      Y: '❌ search · 3 of 10',
      O: '⏸️ deploy',
      G: '❌ search\n⏳ fetch',
      T: '💭 …',
      R: '✅ search\n💭 …',
    }),
  );

  it('shows a failure at once, since the answer may follow within the throttle', () =>
    expectStatus('-s-xa-|', '-S-X--(A|)', lines, { throttleMs: 9 }));

  it('shows the time past ten seconds, for as long as the tool runs', () =>
    expectStatus('s 24999ms f 30s |', 'S 9999ms a 9999ms b 4999ms c 30s |', {
      ...lines,
      a: '⏳ search · 0:10',
      b: '⏳ search · 0:20',
      c: '✅ search · 0:25',
    }));

  it('is not drawn again while a tool waits, or once the model has gone on', () => {
    expectStatus('sq 30s |', 'SQ 30s |', lines);
    expectStatus('sm(at) 30s |', 'S-(AA) 30s |', lines);
  });

  it('keeps a running tool among the latest twelve', () => {
    const quick = Array.from({ length: 20 }, (_, n) => [start(`t${n}`), { type: 'tool_end', id: `t${n}` }]).flat();
    const shown = lastOf([start('slow'), ...quick]).text.split('\n');
    expect([shown.length, shown[0], shown[1], shown.at(-1)]).toEqual([12, '⏳ slow', '✅ t9', '✅ t19']);
    expect(lastOf([start('slow'), ...quick], { maxLinesPerMessage: 2 }).text).toBe('⏳ slow\n✅ t19');
  });

  it('shows names and progress as literal text that cannot ping', () => {
    const inputs = [start('1', '**a**'), progress('1', '@everyone /start [x](https://a.example)'), start('2', '- b')];
    const { text, entities } = lastOf(inputs, {}, telegram);
    expect(text).toBe('⏳ **a** · @everyone /start [x](https://a.example)\n⏳ - b');
    expect(entities.map(({ type, offset, length }) => [type, text.slice(offset, offset + length)])).toEqual([
      ['code', '@everyone'],
      ['code', '/start'],
    ]);
  });
});

describe('a status function', () => {
  it('may give up to twelve lines', () => {
    const many = Array.from({ length: 20 }, (_, n) => `Line ${n}`);
    expect(lastOf([events.s], { status: () => many.join('\r\n\n') }).text).toBe(many.slice(0, 12).join('\n'));
  });

  it('gets error, progress and ms, and is asked again while a tool runs', () => {
    const status = ({ tools: [{ error, progress: said, ms }] }) => `${error} ${said} ${ms}`;
    const source = of(events.s, progress('1', 'half')).pipe(concatWith(timer(15_000).pipe(map(() => values.x)), NEVER));
    const drafts = collect(source.pipe(toDraftUpdates(markdown, { status }), takeUntil(timer(60_000)))).values;
    expect(texts(drafts)).toEqual([
      'undefined undefined 0',
      'undefined half 1000',
      'undefined half 10000',
      'true half 15000',
    ]);
    // Slack would show it on a card, which the function has not asked for.
    expect(drafts.at(-1).tools).toEqual([{ id: '1', name: 'search', done: true, error: true, ms: 15_000 }]);
  });
});
