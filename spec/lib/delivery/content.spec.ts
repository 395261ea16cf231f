import { map, of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { deliver, markdown, matrix, parseConfig, planReply, streamReply, whatsapp } from '../../../index.js';
import { richChannel } from '../../../channels/telegram/rich/channel.js';
import { sameContent } from '../../../lib/model/content.js';
import { memoryTransport } from '../../../testing/index.js';
import { draft, message } from '../../support/marbles.js';

const bold = (length) => [{ type: 'bold', offset: 0, length }];
const rich = (text) => ({ text, entities: bold(text.length), html: `<b>${text}</b>` });

/** Delivers a draft and its message, and gives the content of each call. */
function delivered(preview, change = (chat) => chat) {
  const calls = [];
  const chat = memoryTransport(markdown, { preview, fail: ({ content }) => void calls.push(content) });
  const views = [];
  chat.views.subscribe(({ messages }) => views.push(...messages));
  of({ type: 'draft', ...rich('One two') }, { type: 'message', ...rich('One two six') })
    .pipe(deliver(change(chat)))
    .subscribe();
  return { calls: calls.filter(Boolean), views };
}

const whole = { id: '1', ...rich('One two six'), reply: true, streaming: false };

describe('content', () => {
  it.for(['edits', 'draft'])('reaches each call of %s whole, with nothing added', (preview) => {
    expect(delivered(preview).calls).toEqual([rich('One two'), rich('One two six')]);
  });

  it.for(['edits', 'draft', 'stream', 'none'])('ends whole and quoting, with the preview %s', (preview) => {
    expect(delivered(preview).views.at(-1)).toEqual(whole);
  });

  it('reaches a stream while it grows', () => {
    expect(delivered('stream').views.slice(0, 2)).toEqual([
      { ...whole, text: 'One', entities: bold(3), html: '<b>One two</b>', streaming: true },
      { ...whole, streaming: true },
    ]);
  });

  it('ends whole after a stream that reads only the text', () => {
    const textOnly = ({ stream, ...chat }) => ({
      ...chat,
      stream: {
        ...stream,
        start: (text) => stream.start(text, { text }, { reply: true }),
        append: (id, text) => stream.append(id, text, { text }),
      },
    });
    expect(delivered('stream', textOnly).views.at(-1)).toEqual(whole);
  });

  it.for([
    [{ ...draft('a'), status: true }, message('a'), true],
    [{ text: 'a', entities: [] }, { text: 'a', html: undefined }, true],
    [{ text: 'a', x: 1, y: [{ z: 2 }] }, { y: [{ z: 2 }], x: 1, text: 'a' }, true],
    [{ text: 'a', html: '<b>a</b>' }, { text: 'a', html: '<i>a</i>' }, false],
    [{ text: 'a' }, { text: 'a', html: 'a' }, false],
    [{ text: 'a' }, { text: 'a', entities: bold(1) }, false],
    [{ text: 'a' }, { text: 'b' }, false],
  ])('%j is the same as %j: %s', ([a, b, same]) => {
    expect([sameContent(a, b), sameContent(b, a)]).toEqual([same, same]);
  });
});

describe.for([matrix, richChannel(() => true)])('a second copy of the text on $id', (channel: any) => {
  function sent(change) {
    const calls = [];
    const chat = memoryTransport(channel, { fail: ({ content }) => void calls.push(content) });
    of('The key is **sk-123**, so keep ', 'it safe.').pipe(streamReply(chat), map(change), deliver(chat)).subscribe();
    return calls.filter(Boolean);
  }

  it('does not bring back what an operator took out of the text', () => {
    const calls = sent((update) => ({ ...update, text: update.text.replace('sk-123', '[gone]') }));
    expect(calls.map(({ text }) => text)).toEqual([
      'The key is [gone], so keep',
      'The key is [gone], so keep it safe.',
    ]);
    expect(JSON.stringify(calls)).not.toContain('sk-123');
  });

  it('stays if the operator changed it too', () => {
    const calls = sent((update) => {
      const { origin, ...rest } = update;
      return { ...JSON.parse(JSON.stringify(rest).replaceAll('sk-123', '[gone]')), origin };
    });
    expect(JSON.stringify(calls.at(-1)[channel.textCopies[0]])).toContain('[gone]');
  });
});

it.for([
  [markdown, [], false],
  [markdown, ['stream'], true],
  [whatsapp, ['editing'], false],
  [markdown, ['draft'], true],
  [markdown, ['editing'], true],
  [markdown, ['stream', 'editing'], true],
])('draws and plans drafts only where they can be shown, in case %#', ([channel, fields, shown]) => {
  const chat = { channel, chat: 'private', send: () => [], ...Object.fromEntries(fields.map((name) => [name, {}])) };
  const types = [];
  of('One ', 'two')
    .pipe(streamReply(chat, { draft: { firstChars: 0 } }))
    .subscribe(({ type }) => types.push(type));
  const { notes } = planReply(parseConfig({ channels: { [channel.id]: { streamMode: 'partial' } } }), chat);
  expect([types.includes('draft'), notes.some(({ code }) => code === 'draft-active')]).toEqual([shown, shown]);
});
