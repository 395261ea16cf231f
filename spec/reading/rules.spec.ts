import { readFileSync } from 'node:fs';
import { from, map } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { bufferBlocks, chunkForChannel, chunkText, coalesceBlocks, plainText } from '../../index.js';
import { streamReply, telegram, toDraftUpdates } from '../../index.js';
import { alternativesTo } from '../../lib/chunks/alternatives.js';
import { readDocument } from '../../lib/markdown/readDocument.js';
import { RULES } from '../../lib/markdown/rules/table.js';
import { collect } from '../support/marbles.js';

const entries = Object.entries(RULES).map(([name, { example, nearMiss }]) => ({ name, example, nearMiss }));

describe.each(entries)('the rule $name', ({ name, example, nearMiss }) => {
  it('changes its example', () => expect(readDocument(example)).not.toEqual(readDocument(example, { off: [name] })));

  it('leaves its near miss alone', () =>
    expect(readDocument(nearMiss)).toEqual(readDocument(nearMiss, { off: [name] })));
});

it('the manual lists each rule with its example and near miss', () => {
  const manual = readFileSync(new URL('../../docs/reading.md', import.meta.url), 'utf8');
  const textOf = ([{ text }]) => text.replaceAll('⏎', '\n');
  const rows = readDocument(manual, 'commonmark').flatMap((block) =>
    block.type === 'table' && block.header[0]?.[0] === 'Rule' ? block.rows : [],
  );
  const listed = rows.map(([name, , example, nearMiss]) => ({
    name: textOf(name),
    example: textOf(example),
    nearMiss: textOf(nearMiss),
  }));
  const byName = (a, b) => a.name.localeCompare(b.name);
  expect(listed.toSorted(byName)).toEqual(entries.toSorted(byName));
});

describe('the reading option', () => {
  const REPLY = String.raw`So $x^2$ is \frac{a}{b}, 4*5*6.`;
  const READINGS = [
    [undefined, 'So x² is a/b, 4*5*6.'],
    [{ off: ['formula'] }, REPLY],
    ['commonmark', String.raw`So $x^2$ is \frac{a}{b}, 456.`],
  ];
  const throughJson = map((value) => JSON.parse(JSON.stringify(value)));
  const messages = (...operators) =>
    collect(from(Array.from(REPLY)).pipe(...operators)).values.flatMap(({ type, text }) =>
      type === 'message' ? text : [],
    );

  describe.each(READINGS)('as %j', (reading, shown) => {
    it.each(['draft', 'blocks', 'final'])('holds in streamReply in %s mode', (mode) => {
      expect(messages(streamReply(plainText, { mode, reading }))).toEqual([shown]);
      expect(messages(streamReply(plainText, { mode, reading, transform: (text) => text }))).toEqual([shown]);
    });

    it('holds in each operator that renders', () => {
      expect(messages(toDraftUpdates(plainText, { reading }))).toEqual([shown]);
      expect(messages(bufferBlocks(), chunkForChannel(plainText, { reading }))).toEqual([shown]);
    });

    it('travels on a block', () => {
      const stages = [bufferBlocks({ reading, maxChars: 16 }), throughJson, coalesceBlocks(), throughJson];
      expect(messages(...stages, chunkForChannel(plainText))).toEqual([shown]);
    });

    it('travels on a message', () => {
      const [message] = JSON.parse(JSON.stringify(chunkText(REPLY, plainText, { reading })));
      expect(alternativesTo(message, plainText).plain().text).toBe(shown);
    });
  });

  it('decides where blocks are cut', () => {
    const cut = (reading) =>
      collect(from(['$$\na\n\nb\n$$']).pipe(bufferBlocks({ minChars: 1, reading }))).values.map(({ text }) => text);
    expect(cut(undefined)).toEqual(['$$\na\n\nb\n$$']);
    expect(cut('commonmark')).toEqual(['$$\na', 'b\n$$']);
  });

  it('keeps the address of a definition whose link may be in another message', () => {
    const reply = `See [the guide].\n\n${'word '.repeat(15)}\n\n[the guide]: https://example.com/g`;
    const sent = chunkText(reply, plainText, { reading: 'commonmark', textChunkLimit: 80 });
    expect(sent.at(-1).text).toContain('https://example.com/g');
  });

  it.each([
    [{ off: ['formulas'] }, 'reading.off holds "formulas", which is not a rule. Did you mean formula?'],
    [{ off: [7] }, 'The rules are path, '],
    [{ off: 'formula' }, 'reading.off must be an array'],
    [{ of: [] }, 'reading.of is not an option. Did you mean off?'],
    ['gfm', 'reading must be "commonmark" or an object'],
    [['formula'], 'reading must be "commonmark" or an object'],
  ])('refuses %j', (reading, message) => {
    expect(() => streamReply(telegram, { reading })).toThrow(message);
    expect(() => bufferBlocks({ reading })).toThrow(message);
  });
});
