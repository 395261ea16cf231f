import { Readable } from 'node:stream';
import { concat, defer, NEVER, of, throwError } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { finalAnswerOnly, markdown, sendReply, streamReply } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { collect, events, texts } from '../support/marbles.js';

const file = (name) => ({ type: 'file', file: { name, mediaType: 'text/csv', data: new Uint8Array(1) } }) as const;
const shown = (chat) => texts(chat.view().messages);

describe.for(['draft', 'blocks', 'final'] as const)('in %s mode', (mode) => {
  function stoppedAgent() {
    const stop = new AbortController();
    const steps = concat(
      of('Looking.', events.s, events.f, 'It is **4'),
      defer(() => (stop.abort(), NEVER)),
    );
    return [steps.pipe(finalAnswerOnly()), { mode, signal: stop.signal }] as const;
  }

  it('a stop sends what a finalAnswerOnly in front holds', async () => {
    const [source, options] = stoppedAgent();
    const reply = await sendReply(source, memoryTransport(markdown), options);
    expect(reply).toMatchObject({ seen: 'It is **4**', markdown: 'It is **4', stopped: true });
  });

  it('so does a stop in streamReply', () => {
    const [source, options] = stoppedAgent();
    expect(collect(source.pipe(streamReply(markdown, options))).values.at(-1)?.text).toBe('It is **4**');
  });

  it('an error leaves the files that finalAnswerOnly holds', async () => {
    const chat = memoryTransport(markdown);
    const source = concat(
      of('Note', file('a.csv'), 'Note'),
      throwError(() => new Error('Dropped')),
    );
    await expect(sendReply(source, chat, { mode, filter: finalAnswerOnly() })).rejects.toThrow('Dropped');
    expect(shown(chat)).toEqual(['a.csv']);
  });

  it('a file keeps its name only if transform lets that through', async () => {
    const chat = memoryTransport(markdown);
    const transform = async (text) => `${text.replace('secret', '[removed]')}!`;
    await sendReply(of('One', file('secret.csv'), file('sales.csv'), 'Two'), chat, { mode, transform });
    expect(shown(chat)).toEqual(['One!', 'file.csv', 'sales.csv', 'Two!']);
  });
});

it.for(['signal', 'cancel'])('closes a stream that %s leaves unread', async (option) => {
  const cancel = vi.fn<() => void>();
  const nodeStream = new Readable({ read() {} });
  for (const stream of [new ReadableStream({ cancel }), nodeStream])
    await sendReply(stream as any, memoryTransport(markdown), { [option]: AbortSignal.abort() });
  expect([cancel.mock.calls.length, nodeStream.destroyed]).toEqual([1, true]);
});
