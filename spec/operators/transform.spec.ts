import fc from 'fast-check';
import { concatMap, from, NEVER, of, timer } from 'rxjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { mapLabels, mapText, markdown, sendReply, streamReply, telegram } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { onFakeTimers } from '../soak/round.js';
import { RUNS, slice, tokenSizes } from '../support/arbitraries.js';
import { collect, delta, events, expectMarbles, texts } from '../support/marbles.js';

const PHRASE = 'Project Falcon_9 launch';
const transform = (text) => text.replaceAll(PHRASE, '[removed]');
const source = (title, url = 'https://example.com/a') => ({ type: 'source', url, title });
const MODES = ['draft', 'blocks', 'final'];

afterEach(() => void vi.useRealTimers());

describe('a phrase that transform removes', () => {
  const file = (fields) => ({
    type: 'file',
    file: { name: 'a.png', mediaType: 'image/png', data: new Uint8Array(9), ...fields },
  });
  const aside = fc.constantFrom(
    [],
    [source(`On ${PHRASE}`)],
    [source(PHRASE.replace(' ', '\n'))],
    [{ type: 'reasoning_delta', text: PHRASE }],
    [{ ...events.s, name: PHRASE }, events.f],
    [events.s, { type: 'tool_input', id: '1', input: { query: [`about ${PHRASE}`], [PHRASE]: 1 } }, events.f],
    [file({ name: `${PHRASE}.png` })],
    [file({ caption: `See ${PHRASE}.` })],
    [`\n\n![${PHRASE}](data:image/png;base64,AAAA)\n\n`],
  );
  const setting = fc.constantFrom(
    (before) => `${before} ${PHRASE} is near.`,
    (before) => `- ${before}\n- ${PHRASE} is near`,
    (before) => `\`\`\`py\n${before.replaceAll(' ', '\n')} ${PHRASE}\n\`\`\``,
  );
  const options = fc.record({
    mode: fc.constantFrom(...MODES),
    longCode: fc.constantFrom('split', 'file'),
    draft: fc.record({ status: fc.constantFrom(true, ({ tools }) => JSON.stringify(tools.at(-1))) }),
    maxMessages: fc.constantFrom(2, Infinity),
  });
  const sizes = { chunk: { textChunkLimit: 120 }, blocks: { minChars: 40, maxChars: 80 } };

  it('never shows, in any mode, at any offset or slicing, with sources, statuses, captions and files about', () => {
    return fc.assert(
      fc.asyncProperty(
        fc.tuple(aside, aside, setting, fc.nat(250), tokenSizes, fc.option(fc.nat(PHRASE.length)), options),
        async ([first, last, write, offset, tokens, citeAt, given]) => {
          vi.useFakeTimers();
          const text = write('Some words here '.repeat(20).slice(0, offset));
          const at = text.indexOf(PHRASE) + (citeAt ?? 0);
          const cited = citeAt === null ? [] : [source('Fine', 'https://example.com/b')];
          const inputs = [
            ...first,
            ...slice(text.slice(0, at), tokens),
            ...cited,
            ...slice(text.slice(at), tokens),
            ...last,
          ];
          const chat = memoryTransport(telegram);
          const shown = [];
          chat.views.subscribe(({ messages }) => {
            const all = messages.map((one) => `${one.text} ${one.file ? Buffer.from(one.file.data).toString() : ''}`);
            shown.push(all.join(' '), JSON.stringify(messages));
          });
          const paced = from(inputs).pipe(
            concatMap((input) => timer(input.type ? 1500 : 20).pipe(concatMap(() => of(input)))),
          );
          const { seen } = await onFakeTimers(sendReply(paced, chat, { ...sizes, ...given, transform }));
          // Any word of it would show that it had passed in pieces.
          expect([...shown, seen].filter((one) => /Project|Falcon|launch/.test(one))).toEqual([]);
          expect(seen).toContain('removed');
        },
      ),
      { ...RUNS, numRuns: 2 * RUNS.numRuns },
    );
  });
});

describe.for(MODES)('sources under transform in %s mode', (mode) => {
  const sent = (inputs, change = transform) =>
    sendReply(of(...inputs), memoryTransport(markdown), { mode, transform: change });

  it('keep their marks in place, and leave the markdown as the model wrote it', async () => {
    const reply = await sent(['One.', source('A'), ` ${PHRASE}.`, source(PHRASE, 'https://example.com/b'), ' End.']);
    expect(reply.seen).toBe(
      'One. [1] [removed]. [2] End.\n\n1. [A](https://example.com/a)\n2. [\\[removed\\]](https://example.com/b)',
    );
    expect(reply.markdown).toMatch(/^One. \[1\] Project Falcon_9 launch. \[2\] End.\n\n1. /);
  });

  it('are marked at the end of their line if all its text has changed', async () => {
    const reply = await sent(['One.', source('A'), ' Two.\nThree.'], (text) => text.replace(/One|Two/g, 'Uno'));
    expect(reply.seen).toMatch(/^Uno. Uno. \[1\]\nThree./);
  });

  it('are void with their text', async () =>
    expect((await sent(['Void.', source('A'), events.v, 'Kept.'])).seen).toBe('Kept.'));

  it('show no address that holds what it removes', async () => {
    const reply = await sent(['Hi.', source('A', 'https://example.com/?key=sk-1')], (text) =>
      text.replace('sk-1', 'x'),
    );
    expect(reply.seen).toBe('Hi. [1]\n\n1. [A](https://example.com/?key=x)');
  });
});

it('gets the whole text of a response in final mode', () => {
  const reply = of('One.', events.t, 'Two.').pipe(
    streamReply(markdown, { mode: 'final', transform: (text) => `${text} Bye.` }),
  );
  expect(texts(collect(reply).values)).toEqual(['One.\n\nTwo. Bye.']);
});

it('puts a source back where it came, in a later passage too', () =>
  expectMarbles(mapText(String, { minChars: 0 }), {
    source: '-ac---b|',
    result: '-A-----(BcCtm|)',
    values: {
      a: 'One.\n\nTwo.',
      b: ' More.',
      c: source('A'),
      A: delta('One.\n\n'),
      B: delta('Two.'),
      C: delta(' More.\n\n'),
    },
  }));

describe('mapLabels', () => {
  const input = (data) => ({ type: 'tool_input', id: '1', input: data });
  const values = {
    a: 'Falcon',
    c: source('About Falcon'),
    C: source('About it'),
    i: input({ q: ['Falcon', 4] }),
    I: input({ q: ['it', 4] }),
  };
  const change = (text) => text.replace('Falcon', 'it');

  it('changes labels, and no text', () =>
    expectMarbles(mapLabels(change), { source: '-aci|', result: '-aCI|', values }));

  it('renames only a file whose name is changed, in more than its letter case', () => {
    const named = (name) => ({ type: 'file', file: { name, mediaType: 'image/png', data: new Uint8Array(1) } });
    const shout = (text) => change(text).toUpperCase();
    expect(collect(of(named('owl.png'), named('Falcon.png')).pipe(mapLabels(shout))).values).toEqual([
      named('owl.png'),
      named('file.png'),
    ]);
  });

  it('reads a Date or a URL in an input as its text, and keeps one that passes', () => {
    const [since, home] = [new Date(0), new URL('https://example.com/')];
    const given = input({ since, home, page: new URL('https://example.com/Falcon'), toJSON: 1 });
    expect(collect(of(given).pipe(mapLabels(change))).values).toEqual([
      input({ since, home, page: 'https://example.com/it', toJSON: 1 }),
    ]);
  });

  it('keeps a button whose whole label is removed', () => {
    const buttons = (label) => ({ type: 'buttons', buttons: [{ label, data: 'a' }] });
    expect(collect(of(buttons('Falcon')).pipe(mapLabels(() => ''))).values).toEqual([buttons('…')]);
  });

  it('leaves the kinds that are turned off', () =>
    expectMarbles(mapLabels(change, { tools: false }), { source: '-ci|', result: '-Ci|', values }));

  it('asks once about an event in which it finds nothing, and adds no signature', () => {
    const sign = vi.fn((text) => `${text} Bye.`);
    expectMarbles(mapLabels(sign), { source: '-ci|', result: '-ci|', values });
    expect(sign).toHaveBeenCalledTimes(2);
  });
});

describe.for(MODES)('in %s mode, stallMs ends a reply', (mode) => {
  it.for([
    ['transform', { transform: () => NEVER }],
    ['filter', { filter: concatMap(() => NEVER) }],
  ] as const)('whose %s never answers', async ([name, options]) => {
    vi.useFakeTimers();
    const sent = sendReply('Hi', memoryTransport(markdown), { mode, stallMs: 5000, ...options });
    await expect(onFakeTimers(sent)).rejects.toMatchObject({
      code: 'stalled',
      message: expect.stringContaining(`The ${name} gave no answer for 5000 ms`),
    });
    expect(vi.getTimerCount()).toBe(0);
  });
});
