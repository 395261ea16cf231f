// Replies with `transform`, `replace`, `longCode`, `maxMessages`, refused uploads and stops, on a wire that keeps failing.
import { concat, of, timer } from 'rxjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createBudget, DeliveryError, sendReply } from '../../index.js';
import { streamTokens } from '../../testing/streamTokens.js';
import { randomFaults, seededRandom } from '../fakes/fake.js';
import { MODES } from './replies.js';
import { LATENCY_MS, onFakeTimers, readerOf, REPLIES_IN_A_ROUND, total } from './round.js';
import { LARGE, SUBJECTS } from './subjects.js';

const FIRST_SEED = Number(process.env['SOAK_SEED'] ?? 1);
const ROUNDS = Number(process.env['SOAK_ROUNDS'] ?? (LARGE ? 100 : 2));

const PHRASE = 'Project Falcon launch';
const wordsIn = (text) => text.match(/w\d+n\d+x/g) ?? [];

function generate(seed) {
  const random = seededRandom(seed);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const blocks = Array.from({ length: pick(1, 2, 4) }, (_, block) => {
    const words = Array.from({ length: pick(3, 3, 80, 600) }, (_, index) => `w${block}n${index}x`);
    words.splice(Math.floor(random() * words.length), 0, PHRASE);
    return pick(words.join(' '), `\`\`\`py\n${words.join('\n')}\n\`\`\``);
  });
  const text = blocks.join('\n\n');
  const cited = text.indexOf('Falcon');
  const pace = { tokenChars: 60, tokensPerSecond: pick(10, 50) };
  const source = concat(
    of({ type: 'tool_start', id: '1', name: PHRASE }, { type: 'tool_end', id: '1' }),
    streamTokens(text.slice(0, cited), pace),
    of({ type: 'source', url: 'https://example.com/a', title: PHRASE }),
    streamTokens(text.slice(cited), pace),
  );
  const stop = timer(Math.floor(random() ** 2 * 10_000));
  const options = {
    ...pick(...Object.values(MODES)),
    ...pick({}, {}, {}, { signal: stop }, { cancel: stop }),
    transform: (passage) => passage.replaceAll(PHRASE, 'it'),
    longCode: pick('file', 'file', 'split'),
    maxMessages: pick(1, 3, Infinity, Infinity),
  };
  return { text, source, options, replaces: pick(true, false), uploads: pick('work', 'work', 'refused', 'missing') };
}

function withUploads(transport, uploads) {
  const refused = () => Promise.reject(new Error('This bot may not upload.'));
  if (uploads === 'work' || !transport.upload) return transport;
  return { ...transport, upload: uploads === 'refused' ? refused : undefined };
}

async function runRound(subject, seed) {
  vi.useFakeTimers({ now: 1_800_000_000_000 }).clearAllTimers();
  const platform = subject.create();
  // A message that its reader deletes is missing through no fault of the reply's.
  const draw = randomFaults(seed);
  platform.fake.injectAlways((request) =>
    ((fault) => (fault?.kind === 'deletePreview' ? undefined : fault))(draw(request)),
  );
  const transportFor = subject.connect(platform.fake.inProcess(LATENCY_MS));
  const budget = createBudget();
  const settle = (...args) =>
    sendReply(...args).catch((error) => (error instanceof DeliveryError ? error : Promise.reject(error)));

  async function send(n) {
    const number = seed * REPLIES_IN_A_ROUND + n;
    const variant = subject.variants[number % subject.variants.length];
    const { text, source, options, replaces, uploads } = generate(number);
    const transport = transportFor(variant, n);
    const old = replaces ? (await settle('Earlier answer', transport, { mode: 'final', budget })).receipts : [];
    const replace = old.map(({ id }) => id);
    const ending = await settle(source, withUploads(transport, uploads), { ...options, replace, budget });

    const read = (content, bytes) => (bytes ? Buffer.from(bytes).toString() : readerOf(transport).read(content));
    const chat = platform
      .read(variant, n)
      .map(({ content, file }) => read(content, file?.bytes))
      .join('\n');
    const kept = ending.undelivered.map((message) => read(message, message.file?.data)).join('\n');
    const known = new Set(wordsIn(`${chat}\n${kept}`));
    const wasStopped = ending.stopped || ending.finish === 'stopped';
    const lost = wasStopped ? undefined : wordsIn(text).find((word) => !known.has(word));
    // A stop may come in the middle of the phrase, before `transform` can know it.
    const leak = wasStopped ? /Falcon launch/ : /Project|Falcon|launch/;
    const faults = [
      lost && `${lost} is nowhere`,
      leak.test(chat) && 'the phrase shows',
      old.length > 0 && chat.trim() === '' && 'neither the old answer nor a new one',
    ];
    return {
      faults: faults.filter(Boolean).map((fault) => `seed ${seed}, chat ${n} (${variant}, ${options.mode}): ${fault}`),
      counts: { replies: 1, failed: Number(ending instanceof DeliveryError), stopped: Number(wasStopped) },
    };
  }

  // This throws if a reply never settles.
  return onFakeTimers(Promise.all(Array.from({ length: REPLIES_IN_A_ROUND }, (_, n) => send(n))));
}

afterEach(() => void vi.useRealTimers());

describe.for(SUBJECTS)('$name', { timeout: 1_800_000 }, (subject) => {
  it('settles every reply, and loses and leaks nothing, whatever its options', async () => {
    const results = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS; seed++) results.push(...(await runRound(subject, seed)));
    const { counts, faults } = total(results);
    if (LARGE) console.log(`${subject.name}, options:`, JSON.stringify({ ...counts, faults: faults.length }));
    expect(faults).toEqual([]);
    expect(counts['replies']).toBe(ROUNDS * REPLIES_IN_A_ROUND);
  });
});
