import { from, timer, VirtualTimeScheduler, zip } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { deliver, markdown, sendReply, telegram, whatsapp } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { collect, draft, message, texts } from '../support/marbles.js';

/** Delivers updates that come two seconds apart, and draws each view as its time and what it shows. */
function play(updates, options = {}, target = markdown) {
  const scheduler = new VirtualTimeScheduler();
  const chat = memoryTransport(target, options, scheduler);
  const views = [];
  const outcome = { receipts: [] };
  chat.views.subscribe((view) => views.push([scheduler.now(), view]));
  zip(from(updates), timer(0, 2000, scheduler), (update) => update)
    .pipe(deliver(chat, { typing: false }, scheduler))
    .subscribe({ next: (receipt) => outcome.receipts.push(receipt), error: (error) => (outcome.error = error) });
  scheduler.flush();
  const seen = views.slice(1).map(([time, { messages, draft }]) => {
    const shown = messages.map(({ text, streaming }) => (streaming ? `${text}…` : text));
    return [time, ...shown, ...(draft ? [`(${draft.text})`] : [])].join(' ');
  });
  return { ...outcome, seen, chat };
}

const growing = [draft('One two'), message('One two six')];

it('shows what was sent, with its formatting and whether it quotes', async () => {
  const chat = memoryTransport(telegram);
  await sendReply('**Hi** there.\n\nBye', chat, { mode: 'final', chunk: { chunkMode: 'newline' } });
  expect(chat.view()).toMatchObject({
    messages: [
      { id: '1', text: 'Hi there.', entities: [{ type: 'bold', offset: 0, length: 2 }], reply: true },
      { id: '2', text: 'Bye', reply: false },
    ],
    typing: false,
  });
});

it('is the target it was given', () => {
  const target = { channel: telegram, chat: 'group', account: 'work' };
  expect(memoryTransport(target)).toMatchObject(target);
  expect(memoryTransport(telegram).chat).toBe('private');
});

it.for([
  ['edits', ['0 One two', '2000 One two six']],
  ['draft', ['0 (One two)', '2000 One two six']],
  ['stream', ['0 One…', '2000 One two six…', '2000 One two six']],
  ['none', ['2000 One two six']],
])('shows a draft with the preview %s', ([preview, seen]) => {
  expect(play(growing, { preview }).seen).toEqual(seen);
});

it('has no preview by default where the channel has none', () => {
  expect(play(growing, {}, whatsapp).seen).toEqual(['2000 One two six']);
});

it('shows typing', () => {
  const chat = memoryTransport(markdown);
  collect(chat.typing.show());
  expect(chat.view().typing).toBe(true);
});

it('drops the formatting that an edit leaves out', () => {
  const bold = { ...draft('One'), entities: [{ type: 'bold', offset: 0, length: 3 }] };
  expect(play([bold, message('Two')]).chat.view().messages).toEqual([
    { id: '1', text: 'Two', reply: true, streaming: false },
  ]);
});

describe('latency', () => {
  it('puts off the effect of each call', () => {
    expect(play(growing, { latencyMs: 30 }).seen).toEqual(['30 One two', '2030 One two six']);
  });

  it('lets a call be aborted', () => {
    const scheduler = new VirtualTimeScheduler();
    const chat = memoryTransport(markdown, { latencyMs: 30 }, scheduler);
    chat.send({ text: 'Hi' }, { reply: false }).subscribe().unsubscribe();
    scheduler.flush();
    expect(chat.view().messages).toEqual([]);
  });
});

describe('failures', () => {
  const first = (call, failure) => ({
    fail: ({ name, count }) => (name === call && count === 1 ? failure : undefined),
  });

  it('have no effect, and reach deliver as given', () => {
    expect(play([message('Hi')], first('send', { kind: 'wait', ms: 700 })).seen).toEqual(['700 Hi']);
    const { error, seen } = play([message('Hi')], first('send', { kind: 'fatal', reason: 'Blocked.' }));
    expect([error.reason, seen]).toEqual([expect.stringContaining('Blocked.'), []]);
  });

  it('have their effect when unsure', () => {
    const { seen, receipts } = play([message('Hi')], first('send', { kind: 'unsure' }));
    expect([seen, receipts[0].maybeRepeated]).toEqual([['0 Hi', '1000 Hi Hi'], true]);
  });

  it('can depend on the content', () => {
    const fail = ({ name, content }) =>
      name === 'edit' && content.text.includes('six') ? { kind: 'fatal' } : undefined;
    const { messages } = play(growing, { fail }).chat.view();
    expect([texts(messages), messages[0].id]).toEqual([['One two six'], '2']);
  });

  it('include a change to a message that is not there', () => {
    const chat = memoryTransport(markdown);
    expect(chat.classify(collect(chat.editing.remove('7')).error)).toEqual({ kind: 'gone' });
  });
});

it.for([{ preview: 'live' }, { latencyMs: -1 }, { fail: true }])('refuses %o', (options) => {
  expect(() => memoryTransport(markdown, options)).toThrow(`${Object.keys(options)[0]} must be`);
});

it('refuses what is no channel', () => {
  expect(() => memoryTransport({})).toThrow('channel must be');
});
