// Small model-written replies, each with what its reader must and must not see. Those of the kind `template` are in
// the format of that model's chat template, as llama.cpp has it, with words of our own.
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

const codeIn = ({ text, entities = [] }) =>
  entities.flatMap(({ type, offset, length }) =>
    /^(?:code|pre)$/.test(type) ? text.slice(offset, offset + length) : [],
  );

it.each(cases)('$kind on $channel, case %#', ({ channel, input, shows, code, mustHave = [], mustNotHave = [] }) => {
  for (const slice of [(text) => [text], (text) => Array.from(text)]) {
    const inputs = [input].flat().flatMap((part) => (typeof part === 'string' ? slice(part) : part));
    const { values, error } = collect(from(inputs).pipe(library.streamReply(CHANNELS[channel])));
    const messages = values.filter(({ type }) => type === 'message');
    const shown = messages.map(({ text }) => text).join('\n');

    expect(error).toBeUndefined();
    if (shows !== undefined) expect(shown).toBe(shows);
    if (code) expect(messages.flatMap(codeIn)).toEqual(code);
    for (const text of mustHave) expect(shown).toContain(text);
    for (const text of mustNotHave) expect(shown).not.toContain(text);
  }
});

it('reads a formula whose every backslash is escaped', () => {
  const shown = (markdown) => library.chunkText(markdown, library.plainText)[0].text;
  expect(shown(String.raw`So $\\pi r^2 \\le \\frac{a}{b}$.`)).toBe('So πr² ≤ a/b.');
});
