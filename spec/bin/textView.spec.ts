import { describe, expect, it } from 'vitest';
import { textView } from '../../bin/view/textView.js';
import { openScreen } from '../../bin/screen.js';
import { fakeIo, rowsShown } from './fakeIo.js';

const draft = (text: string) => ({ type: 'draft', text, atMs: 100, size: text.length });
const message = (text: string) => ({ type: 'message', text, atMs: 2500, size: text.length });
const growing = (text: string) => Array.from(text, (_, index) => draft(text.slice(0, index + 1)));

function written(arrivals, setup) {
  const io = fakeIo(setup);
  const view = textView(openScreen(io, { live: true }), 'character');
  for (const arrival of arrivals) view.show(arrival);
  return io.stdout.text;
}

const size = { columns: 40, rows: 5 };
const shown = (arrivals, on = size) => rowsShown(written(arrivals, { size: on }), on);

describe('on a terminal', () => {
  it('grows a draft in place, below the messages', async () => {
    expect(await shown([message('Hi'), ...growing('One\nTwo')])).toEqual([
      '┌ message 1 · 2.50 s · 2 characters',
      '│ Hi',
      '',
      '┌ draft · 0.10 s · 7 characters',
      '│ One',
      '│ Two',
    ]);
  });

  it('replaces a draft by a shorter message', async () => {
    expect(await shown([draft('a\nb\nc'), message('a')])).toEqual(['┌ message 1 · 2.50 s · 1 character', '│ a']);
  });

  it('shows the heading and the end of a draft that is taller than the screen', async () => {
    expect(await shown(growing('1\n2\n3\n4\n5\n6\n7'))).toEqual([
      '┌ draft · 0.10 s · 13 characters',
      '│ 5',
      '│ 6',
      '│ 7',
    ]);
  });

  it('wraps Japanese by its width in columns', async () => {
    expect((await shown([message('雨'.repeat(20))])).slice(1)).toEqual([`│ ${'雨'.repeat(19)}`, '│ 雨']);
  });

  it.each([
    ['many lines', 'line\n'.repeat(12) + 'end'],
    ['a long paragraph', 'some words '.repeat(25) + 'end'],
    ['a long word', 'x'.repeat(200)],
    ['Japanese', 'a雨が降る。'.repeat(25)],
    ['tabs', 'a\tb\t'.repeat(20) + 'end'],
    ['combining accents', 'e\u0301'.repeat(100)],
  ])('leaves no trace of the drafts of %s, at any size', async (_, text) => {
    for (const on of [size, { columns: 11, rows: 3 }, { columns: 25, rows: 2 }, { columns: 80, rows: 24 }]) {
      expect(await shown([...growing(text), message(text)], on)).toEqual(await shown([message(text)], on));
    }
  });

  it('uses colour, unless NO_COLOR is set', () => {
    expect(written([message('Hi')], { size })).toContain('\x1b[32m');
    expect(written([message('Hi')], { size, env: { NO_COLOR: '1' } })).not.toContain('\x1b');
  });

  it('assumes a size when the terminal reports none', () => {
    expect(written([draft('Hello there')], { size: { columns: 0, rows: 0 } })).toContain('Hello there');
  });
});

describe('entities', () => {
  const linked = {
    ...message('See big\nnews'),
    entities: [
      { type: 'text_link', offset: 4, length: 8, url: 'https://example.com/\x07' },
      { type: 'bold', offset: 4, length: 3 },
    ],
  };

  it('are styles on a terminal, which end with each row', () => {
    const rows = written([linked], { size }).split('\n');
    expect(rows[1]).toContain('See \x1b[1m\x1b[4mbig\x1b[24m\x1b[22m');
    expect(rows[2]).toContain('\x1b[4mnews\x1b[24m');
  });

  it("leave a link's target readable in a pipe", () => {
    expect(written([linked], {})).toContain('│ See big\n│ news <https://example.com/\\u0007>\n');
  });
});

it.each([
  ['a pipe', {}],
  ['a dumb terminal', { size, env: { TERM: 'dumb' } }],
])('writes only messages, unwrapped and plain, to %s', (_, setup) => {
  const text = 'word '.repeat(30) + 'end';
  expect(written([draft('word'), message(text)], setup)).toBe(`┌ message 1 · 2.50 s · 153 characters\n│ ${text}\n\n`);
});
