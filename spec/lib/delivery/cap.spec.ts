import fc from 'fast-check';
import { of } from 'rxjs';
import { expect, it } from 'vitest';
import { plainText, sendReply } from '../../../index.js';
import { memoryTransport } from '../../../testing/index.js';
import { play, type Scene } from './play.js';

const buttons = [{ label: 'Again', data: 'again' }];
const capped = (maxMessages: number, scene: Scene = {}): Scene => ({
  has: ['upload'],
  ...scene,
  options: { maxMessages, ...scene.options },
});

it('holds the last place until the reply ends', () => {
  expect(play('A--B-----|', capped(2)).calls).toEqual(['0 send a', '9 send b']);
  expect(play('A--B--C--|', capped(2))).toMatchObject({
    calls: ['0 send a', '9 upload reply.md'],
    notes: ['sent-as-file'],
    settled: { seen: 'a\n\nb\n\nc' },
  });
});

it("takes the transport's cap, and shows no preview in a place that the file may need", () => {
  const { calls } = play('A--b--B--C|', { has: ['upload', 'editing'], transport: { maxMessages: 2 } });
  expect(calls).toEqual(['0 send a', '10 upload reply.md']);
});

it('follows a cap that the transport learns on the way', async () => {
  const chat = memoryTransport(plainText);
  const learning = {
    ...chat,
    get maxMessages() {
      return chat.view().messages.length > 0 ? 2 : undefined;
    },
  };
  await sendReply('One.\n\nTwo.\n\nSix.', learning, { maxMessages: 5, chunk: { textChunkLimit: 5 } });
  expect(chat.view().messages.map(({ text }) => text)).toEqual(['One.', 'reply.md']);
});

it('counts a message for buttons', () => {
  const scene = capped(3, { has: ['upload', 'buttons'], options: { buttons } });
  expect(play('(ABC|)', scene).calls).toEqual(['0 send a', '2 send b', '4 send c + buttons']);
  expect(play('(ABF|)', scene)).toMatchObject({
    calls: ['0 send a', '2 upload reply.md', '4 send ↓ + buttons'],
    notes: ['sent-as-file', 'file-not-sent'],
  });
});

it('fails with the rest where it cannot be uploaded', () => {
  const rest = (scene: Scene) => play('ABCD|', scene).error.undelivered.map(({ text }: any) => text);
  expect(rest(capped(2, { has: [] }))).toEqual(['c', 'd']);
  expect(rest(capped(2, { answers: { upload: ['badFile'] } }))).toEqual(['b', 'c', 'd']);
});

it('writes the rest as the Markdown that it was', async () => {
  const chat = memoryTransport(plainText);
  const text = 'First one.\n\n**Second** one.\n\nThird one.';
  const { seen, receipts } = await sendReply(text, chat, { maxMessages: 2, chunk: { textChunkLimit: 12 } });
  expect(new TextDecoder().decode(chat.view().messages[1]?.file?.data)).toBe('**Second** one.\n\nThird one.');
  expect(receipts[1]?.holds).toHaveLength(2);
  expect(seen).toBe(text);
});

it('leaves a file that found no room out of `seen`, and tells the reader and the bot of it', async () => {
  const chat = memoryTransport(plainText);
  const file = { name: 'map.png', mediaType: 'image/png', data: new Uint8Array(1) };
  const notes: string[] = [];
  const { seen, receipts } = await sendReply(of('Before.', { type: 'file', file }, 'After.'), chat, {
    maxMessages: 2,
    onNote: ({ code, message }) => code === 'file-not-sent' && notes.push(message),
  });
  expect(seen).toBe('Before.\n\nAfter.');
  expect(new TextDecoder().decode(chat.view().messages[1]?.file?.data)).toBe('map.png\n\nAfter.');
  expect(notes).toEqual([expect.stringContaining('map.png')]);
  expect(receipts[1]?.holds?.[0]?.file).toEqual(file);
});

it('never passes the cap, never loses text, and has each file in `seen` or in a note', () => {
  const steps = fc.array(fc.constantFrom('A', 'B', 'F', 'a', 'w', '-', '---'), { maxLength: 12 });
  const has = fc.subarray(['editing', 'stream', 'buttons', 'mention'] as const);
  fc.assert(
    fc.property(steps, fc.integer({ min: 1, max: 4 }), has, (parts, most, abilities) => {
      const scene = capped(most, { has: ['upload', ...abilities], options: { buttons } });
      const { calls, notes, settled, ending } = play(`${parts.join('')}C|`, scene);
      const count = (pattern: RegExp) => calls.filter((call) => pattern.test(call)).length;
      const files = parts.flatMap((part, index) => (part === 'F' ? index : []));
      const dropped = files.slice(count(/ upload f.csv/));
      const texts = [...parts, 'C']
        .filter((_, index) => !dropped.includes(index))
        .flatMap((part) => ({ A: 'a', B: 'b', C: 'c', F: 'f.csv' })[part] ?? []);
      expect(notes.filter((code) => code === 'file-not-sent')).toHaveLength(dropped.length);
      expect(count(/ (send|upload|startStream) /) - count(/ remove /)).toBeLessThanOrEqual(most);
      expect(settled?.seen).toBe(texts.join('\n\n'));
      expect(ending).toMatch('complete');
    }),
    { seed: 1, numRuns: 150 },
  );
});
