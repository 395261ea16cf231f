import fc from 'fast-check';
import { concat, from, map, NEVER, of, throwError, timer, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { attach, mapText, replyStages, sendReply, sendTo, telegram } from '../../index.js';
import { memoryTransport, streamTokens } from '../../testing/index.js';
import { collect, delta, marbles } from '../support/marbles.js';
import { image } from '../support/media.js';
import { refusalCases, replyInputCases, stockCases } from './stockCases.js';

const end = { type: 'text_end' } as const;
const done = { type: 'message_end' } as const;
const fence = (body, language = 'mermaid') => `\`\`\`${language}\n${body}\n\`\`\``;
/** Each file's caption tells what its function was given. */
const telling = {
  image: (url, label) => image('i', { caption: `${label}@${url}` }),
  code: { Mermaid: (source) => image('m', { caption: source }) },
};

/** The text, with `{caption}` for each file. */
function run(inputs, options: any = telling) {
  const { values } = collect(from<any[]>(inputs).pipe(attach(options)));
  return values.map((event: any) => (event.file ? `{${event.file.caption}}` : (event.text ?? ''))).join('');
}

const fileEvent = { type: 'file', file: image('i', { caption: 'a@u', standsFor: '![a](u)' }) } as const;
stockCases(
  attach(telling),
  ['See:\n', '![a](u)\n', 'Done.'],
  [delta('See:\n'), end, fileEvent, delta('Done.'), end, done],
);
replyInputCases(attach(telling), (event) => (event.type === 'text_delta' ? event.text : ''));
refusalCases(attach, [
  [{ image: 'yes' }, 'image'],
  [{ code: () => {} }, 'code'],
  [{ code: { mermaid: 1 } }, 'mermaid'],
  [{ timeoutMs: -1 }, 'timeoutMs'],
]);

const CASES = [
  ['Here: ![A chart](https://example.com/a.png) and more.', 'Here: {A chart@https://example.com/a.png} and more.'],
  ['See ![a](sandbox:/mnt/a_(1).png "Title").\nNext', 'See {a@sandbox:/mnt/a_(1).png}Next'],
  ['![](<my file.png>) ![b](u?a=1&amp;b\\_c)', '{@my file.png}{b@u?a=1&b_c}'],
  ['Two:\r\n- ![a](u)\r\n- ![b](v)\r\nDone', 'Two:\r\n{a@u}{b@v}Done'],
  ['1. ![a](u)\n2. ![b](v) is best\n2024 ![c](w)', '{a@u}2. {b@v} is best\n2024 {c@w}'],
  ['*One* ![a|b](u?x=1|2) *two*, a_b ![_c](_v) d_', '*One* {a|b@u?x=1|2} *two*, a_b {_c@_v} d_'],
  ['Wow! ![a](u)!', 'Wow! {a@u}!'],
  [`Flow:\n\n${fence('a --> b\n\nb --> c')}\nDone`, 'Flow:\n\n{a --> b\n\nb --> c}Done'],
  ['- Flow\r\n  ~~~~ MERMAID title\r\n  a\r\n    ~~~\r\n  ~~~~', '- Flow\r\n{a\n  ~~~}'],
  ['> ```mermaid\n> a\n> ```\n', '{a}'],
];
const LEFT_ALONE = [
  'Write `![a](u)` or \\![a](u).',
  fence('![a](u)', 'md'),
  '````md\n```mermaid\na\n```\n````',
  'Text\n\n    ![a](u)\n',
  '[![badge](b.svg)](https://example.com)',
  '**Figure ![a](u) here**',
  '| a | b |\n|---|---|\n| ![a](u) | x |',
  'a|b\n-|-\n![a](u)|x',
  '*Figure ![a](u) here*',
  '_![a](u)_ and __![b](v)__',
  '~~Old: ![a](u)~~',
  '<!-- ![a](u) -->',
  '```mermaid\nnever closed',
  fence('a', 'mermaidx'),
  fence('a', 'constructor'),
  '![a](unfinished',
];

it.each(CASES)('attaches in %j', (text, expected) => expect(run([text])).toBe(expected));
it.each(LEFT_ALONE)('leaves %j alone', (text) => expect(run([text])).toBe(text));

describe('for any text and slicing', () => {
  const fragment = fc.constantFrom(
    ...CASES.map(([text]) => text),
    ...LEFT_ALONE,
    ...'\n\n!-`[ 1.'.split(''),
    '```mermaid',
    '\n',
  );
  const text = fc.array(fragment, { maxLength: 8 }).map((parts) => parts.join(''));
  const sliced = (whole: string, size: number) => whole.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];
  const sizes = fc.integer({ min: 1, max: 9 });

  it('keeps every character when the functions give nothing', () => {
    const nothing = { image: () => {}, code: { mermaid: () => null } };
    fc.assert(
      fc.property(text, sizes, (whole, size) => {
        expect(run(sliced(whole, size), nothing)).toBe(whole);
      }),
    );
  });

  it('makes the same files', () => {
    const squeezed = (inputs) => run(inputs).replace(/\}\s+/g, '}');
    fc.assert(
      fc.property(text, sizes, (whole, size) => {
        expect(squeezed(sliced(whole, size))).toBe(squeezed([whole]));
      }),
    );
  });
});

it(
  'asks for images in a row at once, and keeps what follows behind them',
  marbles((m) => {
    const slow = (url) => m.cold(url === 'u' ? '---f' : '-f', { f: image(url) });
    const source = m.cold<any>('-a-b-c-----|', { a: '![a](u)\n', b: '![b](v)\n', c: 'Done.' });
    const shown = source.pipe(
      attach({ image: slow }, m.scheduler),
      map((event: any) => event.file?.name ?? event.text ?? '.'),
    );
    const log = [];
    shown.subscribe((value) => log.push(`${m.scheduler.now()} ${value}`));
    m.flush();
    expect(log).toEqual(['8 .', '8 u.png', '8 v.png', '8 Done.', '11 .', '11 .']);
  }),
);

it('asks for no more than ten at once', () => {
  const never = vi.fn(() => NEVER);
  of('![a](u)\n'.repeat(50))
    .pipe(attach({ image: never }))
    .subscribe()
    .unsubscribe();
  expect(never).toHaveBeenCalledTimes(10);
});

it('forgets what a reset voids, and hands on what it holds before an error', () => {
  expect(run(['![a](u)\n```mermaid\nx', { type: 'text_reset' }, 'New'])).toBe('New');
  const failing = concat(
    of('```mermaid\na'),
    throwError(() => 'Lost'),
  );
  expect(collect(failing.pipe(attach(telling)))).toEqual({ values: [delta('```mermaid\na')], error: 'Lost' });
});

it('lets a later mapText change the text that a file stands for', () => {
  const { values } = collect(
    of('![falcon](u)').pipe(
      attach(telling),
      mapText((text) => text.replace('falcon', 'bird')),
    ),
  );
  expect(values).toContainEqual({ type: 'file', file: image('i', { caption: 'bird@u', standsFor: '![bird](u)' }) });
});

describe.each(['draft', 'blocks', 'final'] as const)('as an option in %s mode', (mode) => {
  const TEXT = `Sales:\n\n![May](https://example.com/a.png)\n\n${fence('falcon --> b')}\n\nDone.`;

  function play(options, fail?) {
    const scheduler = new VirtualTimeScheduler();
    const chat = memoryTransport(telegram, { fail }, scheduler);
    const notes = [];
    let result;
    streamTokens(TEXT, {}, scheduler)
      .pipe(sendTo(chat, { mode, typing: false, onNote: (note) => notes.push(note), ...options(scheduler) }, scheduler))
      .subscribe((sent) => (result = { ...sent, at: scheduler.now() }));
    scheduler.flush();
    const { messages } = chat.view();
    const said = notes.filter(({ code }) => !['coalesced', 'no-flush-point'].includes(code));
    return { ...result, messages, notes: said, shown: messages.map(({ text }) => text).join('\n\n') };
  }

  it('sends an album of what transform has passed, and has the text in seen', () => {
    const transform = (text) => text.replace('falcon', 'bird');
    const { messages, seen } = play(() => ({ attach: telling, transform }));
    expect(messages).toMatchObject([
      { text: 'Sales:' },
      { text: 'i.png', album: messages[1].id },
      { text: 'm.png', album: messages[1].id, caption: { text: 'bird --> b' } },
      { text: 'Done.' },
    ]);
    expect(seen).toContain(fence('bird --> b'));
    expect(seen).toContain('![May](https://example.com/a.png)');
  });

  const AS_TEXT = 'Sales:\n\nMay\n\nfalcon --> b\n\nDone.';
  const both = (make) => ({ image: make, code: { mermaid: make } });

  it('sends the text if the chat refuses the file', () => {
    const fail = ({ name }) => (name === 'upload' ? { kind: 'badFile' } : undefined);
    const { shown, seen } = play(() => ({ attach: both(() => image('a')) }), fail);
    expect([shown, seen]).toEqual([AS_TEXT, TEXT]);
  });

  it.each([
    ['throws', () => JSON.parse('{'), 'JSON'],
    ['gives no file', () => 'a.png', 'must give { name, mediaType, data }'],
    ['never answers', () => NEVER, 'no answer in 30000 ms'],
  ])('keeps the text, with a note, if a function %s', (_name, make, why) => {
    const { shown, notes } = play(() => ({ attach: both(make) }));
    expect(shown).toBe(AS_TEXT);
    expect(notes).toEqual(Array(2).fill({ code: 'not-attached', message: expect.stringContaining(why) }));
  });

  it('waits no longer once the reply is stopped', () => {
    const { shown, at } = play((scheduler) => ({ attach: both(() => NEVER), signal: timer(5000, scheduler) }));
    expect(shown).toBe(AS_TEXT);
    expect(at).toBeLessThan(6000);
  });
});

it.for([
  ['Sales', ['Sales']],
  ['Up by half', ['Sales', 'Up by half']],
])('shows a label once if the file with the caption %j is refused', async ([caption, texts]) => {
  const chat = memoryTransport(telegram, { fail: ({ name }) => (name === 'upload' ? { kind: 'badFile' } : undefined) });
  await sendReply('![Sales](https://example.com/a.png)', chat, { attach: { image: () => image('i', { caption }) } });
  expect(chat.view().messages.map(({ text }) => text)).toEqual(texts);
});

it('takes promises, and is a stage', async () => {
  const chat = memoryTransport(telegram);
  const options = { attach: { image: async (url) => (url === 'u' ? image('a') : Promise.reject(new Error('No'))) } };
  await sendReply('![a](u) ![b](https://example.com/v)', chat, options);
  expect(chat.view().messages.map(({ text }) => text)).toEqual(['a.png', 'b']);
  expect(replyStages(telegram, options).map(({ name }) => name)).toContain('attach');
  expect(() => replyStages(telegram, { attach: { images: () => {} } } as any)).toThrow(/attach\.images.*image/);
});
