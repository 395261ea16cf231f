import { PassThrough } from 'node:stream';
import { firstValueFrom, identity } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { fromStream } from '../../../lib/sources/fromStream.js';
import { streamOf, transcript } from './transcript.js';

const error = new Error('Broken');
const fail = () => {
  throw error;
};

describe('fromStream', () => {
  it('emits the text, events and arrays that pick returns', async () => {
    const stream = streamOf('a', '', null, undefined, { type: 'text_end' }, ['b', null, { type: 'message_end' }]);
    expect(await transcript(fromStream(stream, identity))).toEqual({ events: 'a¶b∎' });
  });

  it('opens a stream for each subscription, and does not abort one that completes', async () => {
    const open = vi.fn(() => streamOf('a'));
    const source = fromStream(open, identity);
    expect(open).not.toHaveBeenCalled();
    expect([await transcript(source), await transcript(source)]).toEqual([{ events: 'a' }, { events: 'a' }]);
    expect(open.mock.calls.map(([signal]) => signal.aborted)).toEqual([false, false]);
  });

  it('reads an iterable that can start again twice', async () => {
    const source = fromStream({ [Symbol.asyncIterator]: () => streamOf('a') }, identity);
    expect([await transcript(source), await transcript(source)]).toEqual([{ events: 'a' }, { events: 'a' }]);
  });

  it('fails and aborts if pick throws', async () => {
    const open = vi.fn(() => streamOf('a'));
    expect(await transcript(fromStream(open, fail))).toEqual({ events: '', error });
    expect(open.mock.calls[0][0].aborted).toBe(true);
  });

  it('fails if open throws', async () => {
    expect(await transcript(fromStream(fail, identity))).toEqual({ events: '', error });
  });

  it('keeps a rejection for a subscriber that comes later', async () => {
    const source = fromStream(Promise.reject(error), identity);
    await new Promise(setImmediate);
    expect(await transcript(source)).toEqual({ events: '', error });
  });

  it('cancels a silent web stream, even if cancelling fails', async () => {
    const cancel = vi.fn(fail);
    const stream = new ReadableStream({ start: (controller) => controller.enqueue('a'), cancel });
    const subscription = fromStream(stream, identity).subscribe();
    await new Promise(setImmediate);
    subscription.unsubscribe();
    expect(cancel).toHaveBeenCalledOnce();
  });

  it('destroys a Node stream', async () => {
    const stream = new PassThrough({ encoding: 'utf8' });
    stream.write('a');
    await firstValueFrom(fromStream(stream, identity));
    expect(stream.destroyed).toBe(true);
  });

  it('refuses a missing pick at once', () => {
    expect(() => fromStream(streamOf())).toThrow('pick must be a function');
  });
});
