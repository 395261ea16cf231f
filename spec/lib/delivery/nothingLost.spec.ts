import fc from 'fast-check';
import { concat, concatMap, from, map, NEVER, throwError, timer } from 'rxjs';
import { afterEach, expect, it, vi } from 'vitest';
import { markdown, sendReply } from '../../../index.js';
import { memoryTransport } from '../../../testing/index.js';
import { onFakeTimers } from '../../soak/round.js';
import { RUNS } from '../../support/arbitraries.js';
import { events } from '../../support/marbles.js';

const runs = { ...RUNS, numRuns: 3 * RUNS.numRuns };
const mode = fc.constantFrom('draft', 'blocks', 'final');
const preview = fc.constantFrom('edits', 'draft', 'stream');
const chunk = { textChunkLimit: 100 };
const paced = (inputs, ms) => from(inputs).pipe(concatMap((input) => timer(ms).pipe(map(() => input))));
const settled = (reply) =>
  onFakeTimers(reply.catch((error) => (error.name === 'DeliveryError' ? error : Promise.reject(error))));
const textOf = ({ text, file }) => (file ? Buffer.from(file.data).toString() : text);

afterEach(() => void vi.useRealTimers());

it('with replace, never ends with neither the old answer nor a new one', () => {
  const file = { type: 'file', file: { name: 'new.txt', mediaType: 'text/plain', data: Buffer.from('new') } };
  const inputs = fc.array(fc.constantFrom('new ', 'new '.repeat(40), 'NO_REPLY', file, ...Object.values(events)), {
    maxLength: 5,
  });
  const ending = fc.constantFrom('complete', 'error', 'signal', 'cancel');
  const failures = fc.array(fc.constantFrom(undefined, undefined, 'fatal', 'unsure', 'retry'), { maxLength: 6 });
  const given = fc.record({
    mode,
    maxMessages: fc.constantFrom(1, Infinity),
    draft: fc.record({ status: fc.boolean() }),
  });
  return fc.assert(
    fc.asyncProperty(
      fc.tuple(inputs, ending, fc.nat(8000), failures, preview, given),
      async ([tokens, end, stopAt, kinds, how, options]) => {
        vi.useFakeTimers();
        const failing = [];
        const fail = () => ((kind) => kind && { kind })(failing.shift());
        const chat = memoryTransport(markdown, { preview: how, latencyMs: 300, fail });
        const old = await settled(sendReply('old '.repeat(40), chat, { mode: 'final', chunk }));
        failing.push(...kinds);
        const stop = new AbortController();
        const stops = end === 'signal' || end === 'cancel' ? { [end]: stop.signal } : {};
        const tail = { complete: [], error: throwError(() => new Error('Dropped')) }[end] ?? NEVER;
        setTimeout(() => stop.abort(), stopAt);
        const replace = old.receipts.map(({ id }) => id);
        await settled(sendReply(concat(paced(tokens, 1200), tail), chat, { ...options, ...stops, chunk, replace }));
        const shown = chat.view().messages.map(textOf).join(' ');
        // Half an old answer is no answer.
        expect(/new|NO_REPLY/.test(shown) || shown.match(/old/g)?.length === 40, shown).toBe(true);
      },
    ),
    runs,
  );
});

it('has every word in the chat, in a file that was sent or in undelivered, whatever is refused', () => {
  const blocks = fc.array(fc.tuple(fc.boolean(), fc.constantFrom(1, 10, 40)), { minLength: 1, maxLength: 5 });
  const upload = fc.constantFrom('works', 'missing', 'fatal', 'badFile', 'first fails');
  const given = fc.record({
    mode,
    longCode: fc.constantFrom('file', 'file', 'split'),
    maxMessages: fc.constantFrom(1, 2, 4, Infinity),
  });
  return fc.assert(
    fc.asyncProperty(blocks, upload, preview, given, async (shapes, uploads, how, options) => {
      vi.useFakeTimers();
      const words = shapes.map(([, length], block) => Array.from({ length }, (_, index) => `w${block}n${index}x`));
      const tokens = shapes.map(([isCode], block) =>
        isCode ? `\`\`\`py\n${words[block].join('\n')}\n\`\`\`\n\n` : `${words[block].join(' ')}\n\n`,
      );
      const fail = ({ name, count }) => {
        if (name !== 'upload' || uploads === 'works' || (uploads === 'first fails' && count > 1)) return undefined;
        return { kind: uploads === 'badFile' ? uploads : 'fatal' };
      };
      const chat = {
        ...memoryTransport(markdown, { preview: how, fail }),
        ...(uploads === 'missing' && { upload: undefined }),
      };
      const { undelivered = [], seen } = await settled(sendReply(paced(tokens, 700), chat, { ...options, chunk }));
      const wordsIn = (text) => text.match(/w\d+n\d+x/g) ?? [];
      const inChat = wordsIn(chat.view().messages.map(textOf).join(' '));
      expect([...new Set([...inChat, ...wordsIn(undelivered.map(textOf).join(' '))])]).toEqual(words.flat());
      expect(wordsIn(seen)).toEqual(inChat);
    }),
    runs,
  );
});
