// Text, images with captions, text, a voice message, a file, buttons and requests for approval, through each real transport on a wire that keeps failing.
import { concat, from, of } from 'rxjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createBudget, DeliveryError, sendReply, telegram } from '../../index.js';
import { streamTokens } from '../../testing/streamTokens.js';
import { randomFaults, seededRandom } from '../fakes/fake.js';
import type { Shown, Subject } from '../fakes/fake.js';
import { image, inputsOf, voice } from '../support/media.js';
import { MODES } from './replies.js';
import { LATENCY_MS, onFakeTimers, readerOf, total } from './round.js';
import { LARGE, SUBJECTS } from './subjects.js';

const FIRST_SEED = Number(process.env['SOAK_SEED'] ?? 1);
const ROUNDS = Number(process.env['SOAK_ROUNDS'] ?? (LARGE ? 20 : 1));

const IMAGES = Array.from({ length: 12 }, (_, index) => image(`chart${index}`));
const VOICE = voice({ caption: 'c12x' });
const TABLE = { name: 'rows.csv', mediaType: 'text/csv', data: Buffer.from('year,sales\r\n2026,4\r\n') };
/** A caption's first word has the number of its file here. */
const FILES = [...IMAGES, VOICE, TABLE];
const BUTTONS = [
  { label: 'Good', data: 'good' },
  { label: 'Again', data: 'again' },
];
const approval = ({ name }) => ({ text: `Run ${name}?`, buttons: [{ label: `Allow ${name}`, data: name }] });

/** Teams takes no audio and Google Chat no images either, so they show the name. */
const WORD = /[abcq]\d+x|answer\.ogg|chart\d+\.png/g;

/** Each word is told apart by its number. Some texts take several messages. */
const words = (letter: string, length: number) => Array.from({ length }, (_, index) => `${letter}${index}x`);

function generate(seed: number, hasButtons: boolean) {
  const random = seededRandom(seed);
  const pick = <T>(choices: T[]) => choices[Math.floor(random() * choices.length)]!;
  const [before, after] = ['a', 'b'].map((letter) => words(letter, pick([3, 60, 900])));
  const written = (text: string[]) => streamTokens(text.join(' '), { tokenChars: 40, tokensPerSecond: pick([3, 50]) });
  // No caption, a plain one, one with markup, and one too long for some platforms to carry.
  const images = IMAGES.slice(0, pick([1, 3, 12])).map((file, index) => ({
    ...file,
    caption: pick([undefined, `c${index}x`, `c${index}x`, `**c${index}x**`, `c${index}x${' and so on'.repeat(120)}`]),
  }));
  const asked = words('q', pick([0, 1, 3]));
  const source = concat(
    of({ type: 'tool_start', id: '1', name: 'search' }, { type: 'tool_end', id: '1' }),
    written(before),
    from(inputsOf(...images)),
    written(after),
    from(inputsOf(VOICE, TABLE)),
    from(asked.map((name) => ({ type: 'approval', id: name, name }))),
  );
  const shown = ({ name, caption }) => [name, ...(caption?.match(WORD) ?? [])];
  const answer = [...before, ...images.flatMap(shown), ...after, VOICE.name, VOICE.caption, TABLE.name];
  const questions = asked.flatMap((name) => (hasButtons ? [name, `Allow ${name}`] : name));
  return { source, expected: [...answer, ...questions] };
}

/** What a message shows: its words, or its files with their captions, then its buttons. */
function itemsOf({ content, file, files = file && [file], caption, buttons }: Shown, reader): string[] {
  // A platform that takes no documents may show a text file's name and text.
  if ([TABLE.name, TABLE.data.toString().trim()].every((part) => content.text.includes(part))) return [TABLE.name];
  const wordsOf = (text): string[] => (text && reader.read(text).match(WORD)) ?? [];
  const captions = wordsOf(caption);
  const sent = files?.flatMap(({ bytes }) => {
    const index = FILES.findIndex(({ data }) => Buffer.compare(data, bytes) === 0);
    return [FILES[index]?.name ?? 'a damaged file', ...(captions[0] === `c${index}x` ? captions.splice(0, 1) : [])];
  });
  const body = sent ? [...sent, ...captions] : wordsOf(content);
  return buttons?.length ? [...body, buttons.map(({ label }) => label).join('|')] : body;
}

async function runRound(subject: Subject, seed: number) {
  vi.useFakeTimers({ now: 1_800_000_000_000 }).clearAllTimers();
  const platform = subject.create();
  platform.fake.injectAlways(randomFaults(seed));
  const transportFor = subject.connect(platform.fake.inProcess(LATENCY_MS));
  const budget = createBudget();
  const cases = subject.variants.flatMap((variant) => Object.keys(MODES).map((mode) => ({ variant, mode })));

  async function send({ variant, mode }, n: number) {
    const transport = transportFor(variant, n);
    const hasButtons = !['matrix', 'whatsappWeb'].includes(subject.name);
    const { source, expected } = generate(seed * cases.length + n, hasButtons);
    if (hasButtons) expected.push('Good|Again');
    const ending = await sendReply(source, transport, { ...MODES[mode], buttons: BUTTONS, approval, budget }).catch(
      (error) => (error instanceof DeliveryError ? error : Promise.reject(error)),
    );
    const chat = platform.read(variant, n);
    // When every try of an upload fails, the reader gets the file's name, and the receipt says so.
    const gaveUp = ending.receipts.some(({ fileNotSent, message }) => fileNotSent && message.file.name === TABLE.name);
    const items = chat.flatMap((shown) =>
      gaveUp && shown.content.text === TABLE.name ? TABLE.name : itemsOf(shown, readerOf(transport)),
    );
    // An answer that was lost may leave a repeat, which a receipt must own up to.
    const flagged = ending.receipts.some(({ maybeRepeated }) => maybeRepeated);
    const firsts = [...new Set(items)];
    const failed = ending instanceof DeliveryError;
    const wrong = (failed ? firsts : expected).findIndex((_, index) => firsts[index] !== expected[index]);
    const faults = [
      wrong >= 0 && `${firsts[wrong]} in place of ${expected[wrong]}`,
      !failed && !flagged && items.length > expected.length && 'a repeat with no flag',
      !failed && hasButtons && !chat.at(-1)?.buttons?.length && 'no buttons under the last message',
      chat.some(({ streaming }) => streaming) && !flagged && 'a stream left open',
    ];
    return {
      faults: faults.filter(Boolean).map((fault) => `seed ${seed}, chat ${n} (${variant}, ${mode}): ${fault}`),
      counts: {
        replies: 1,
        failed: Number(failed || gaveUp),
        albums: new Set(chat.flatMap(({ id, album, files }) => album ?? (files?.[1] ? id : []))).size,
        captionsCarried: ending.receipts.filter(({ caption }) => caption).length,
        paused: Number(ending.finish === 'paused'),
        flagged: Number(flagged),
        repeated: Number(items.length > firsts.length),
      },
    };
  }

  const results = await onFakeTimers(Promise.all(cases.map(send)));
  const { calls } = platform.fake;
  return [
    ...results,
    { faults: [], counts: { calls: calls.length, injected: calls.filter(({ fault }) => fault).length } },
  ];
}

afterEach(() => void vi.useRealTimers());

describe.for(SUBJECTS)('$name', { timeout: 1_800_000 }, (subject) => {
  it('shows text, albums, captions, files, questions and buttons in order, when a fifth of the calls fail', async () => {
    const results = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS; seed++) results.push(...(await runRound(subject, seed)));
    const { counts, faults } = total(results);
    if (LARGE) console.log(`${subject.name}, whole answers:`, JSON.stringify({ ...counts, faults: faults.length }));
    expect(faults).toEqual([]);
    expect(counts['failed']).toBeLessThanOrEqual(counts['replies']! / 100);
    expect(counts['albums']! > 0).toBe(['telegram', 'discord', 'slack', 'mattermost'].includes(subject.name));
  });
});

it.for(Object.keys(MODES))('holds a 20 MB file once in %s mode, through a retry and into the receipt', async (mode) => {
  vi.useFakeTimers();
  const file = { name: 'big.pdf', mediaType: 'application/pdf', data: new Uint8Array(20_000_000) };
  const uploaded = [];
  const transport = {
    channel: telegram,
    chat: 'private',
    send: async () => ({ id: 'text' }),
    editing: { edit: async () => {}, remove: async () => {} },
    upload: async ({ data }) => (uploaded.push(data) > 1 ? { id: 'file' } : Promise.reject(new Error('Busy'))),
    classify: () => ({ kind: 'retry' }),
  };
  const source = of('Before.', { type: 'file', file }, 'After.');
  const { receipts } = await onFakeTimers(sendReply(source, transport, { ...MODES[mode], budget: createBudget() }));
  const held = [...uploaded, receipts[1].message.file.data];
  expect(held.map((data) => data === file.data)).toEqual([true, true, true]);
});
