import { lastValueFrom, of } from 'rxjs';
import { expect, it } from 'vitest';
import { deliver, plainText } from '../../../index.js';
import { memoryTransport } from '../../../testing/index.js';
import { play, times, wait } from './play.js';

it('keeps files in their place, through waits and retries', () => {
  expect(play('APBF|', { has: ['upload'], answers: { upload: [wait(100), 'unsure'] } })).toMatchObject({
    calls: ['0 send a', '2 upload p.png', '104 upload p.png', '1106 upload p.png', '1108 send b', '1110 upload f.csv'],
    receipts: ['#1 a', '#2 p.png (maybe repeated)', '#3 b', '#4 f.csv'],
    settled: { seen: 'a\n\np.png\n\nb\n\nf.csv' },
  });
});

it('gives an upload longer than a send', () => {
  expect(play('F|', { has: ['upload'], answers: { upload: [50_000] } }).calls).toEqual(['0 upload f.csv']);
});

it('tries a refused picture as a document, and then sends its name', () => {
  expect(play('PF|', { has: ['upload'], answers: { upload: times(3, 'badFile') } })).toMatchObject({
    calls: ['0 upload p.png', '2 upload p.png as a document', '4 send p.png', '6 upload f.csv', '8 send f.csv'],
    notes: ['sent-as-document', 'file-not-sent', 'file-not-sent'],
  });
});

it('goes on with the text when files are not allowed, or there is no upload', () => {
  const sent = { receipts: ['#1 f.csv', '#2 a'], notes: ['file-not-sent'] };
  expect(play('FA|', { has: ['upload'], answers: { upload: ['fatal'] } })).toMatchObject(sent);
  expect(play('FA|')).toMatchObject(sent);
});

it('takes a preview away first', () => {
  expect(play('w--F----a|', { has: ['upload', 'editing'] }).calls).toEqual([
    '0 send Working',
    '3 remove #1',
    '5 upload f.csv',
    '8 send a',
  ]);
  const values = { a: { type: 'draft', text: 'one two' } } as const;
  expect(play('a--F|', { has: ['upload', 'editing', 'stream'], values })).toMatchObject({
    calls: ['0 startStream one', '3 stopStream #1', '5 remove #1', '7 upload f.csv'],
    settled: { seen: 'f.csv' },
  });
});

it('keeps the order when it replaces messages', () => {
  const { calls } = play('AFB|', { has: ['upload', 'editing'], options: { replace: ['x', 'y'] } });
  expect(calls).toEqual(['0 edit x a', '2 upload f.csv', '4 send b', '6 remove y']);
});

it('gives an upload up when cancelled, and sends no name', () => {
  expect(play('F|', { has: ['upload'], answers: { upload: ['hang'] }, cancelAt: 10 })).toMatchObject({
    calls: ['0 upload f.csv'],
    aborted: ['3010 upload'],
    notes: ['unconfirmed'],
    settled: { seen: '', stopped: true },
  });
});

it('passes the very bytes on, and keeps in the receipt a file that was not sent', async () => {
  const file = { name: 'f.csv', mediaType: 'text/csv', data: new Uint8Array(3) };
  const source = of({ type: 'message', text: file.name, file } as const);
  const chat = memoryTransport(plainText, {
    fail: (call) => (call.file && call.count > 1 ? { kind: 'badFile' } : undefined),
  });

  expect(await lastValueFrom(source.pipe(deliver(chat)))).not.toHaveProperty('fileNotSent');
  const refused = await lastValueFrom(source.pipe(deliver(chat)));

  expect(refused.fileNotSent).toBe(true);
  expect(refused.message.file).toBe(file);
  const [first, second] = chat.view().messages;
  expect(first?.file?.data).toBe(file.data);
  expect(second).toEqual({ id: '2', text: 'f.csv', reply: true, streaming: false });
});
