// Small model-written replies, each with what its reader must and must not see.
import { readFileSync } from 'node:fs';
import { from } from 'rxjs';
import { expect, it } from 'vitest';
import * as library from '../../index.js';
import { collect } from '../support/marbles.js';

const CHANNELS = { ...library };

const cases = readFileSync(new URL('cases.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

it.each(cases)('$kind on $channel, case %#', ({ channel, input, mustHave, mustNotHave }) => {
  for (const slice of [(text) => [text], (text) => Array.from(text)]) {
    const inputs = [input].flat().flatMap((part) => (typeof part === 'string' ? slice(part) : part));
    const { values, error } = collect(from(inputs).pipe(library.streamReply(CHANNELS[channel])));
    const shown = values.flatMap(({ type, text }) => (type === 'message' ? text : [])).join('\n');

    expect(error).toBeUndefined();
    for (const text of mustHave) expect(shown).toContain(text);
    for (const text of mustNotHave) expect(shown).not.toContain(text);
  }
});

it('reads a formula whose every backslash is escaped', () => {
  const shown = (markdown) => library.chunkText(markdown, library.plainText)[0].text;
  expect(shown(String.raw`So $\\pi r^2 \\le \\frac{a}{b}$.`)).toBe('So πr² ≤ a/b.');
});
