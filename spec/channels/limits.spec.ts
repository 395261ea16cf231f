import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chunkText, defineChannel, discord, slack, telegram, whatsapp } from '../../index.js';
import { reply, RUNS } from '../support/arbitraries.js';

const repeat = (count, write) => Array.from({ length: count }, (_, index) => write(index));

describe('telegram', () => {
  it('counts the text and not its markup, so a reply that fits when rendered is one message', () => {
    const links = repeat(50, (index) => `[${'word '.repeat(14)}](https://example.com/${'p'.repeat(100)}/${index})`);
    expect(chunkText(links.join('\n'), telegram)).toHaveLength(1);
  });

  it('starts a new message before the hundred and first entity', () => {
    const counts = chunkText(repeat(150, () => '**a**').join('\n'), telegram).map(({ entities }) => entities.length);
    expect(counts).toEqual([100, 50]);
  });

  it('starts a new message before the addresses of its links grow too long', () => {
    const links = repeat(12, () => `[a](https://example.com/${'p'.repeat(1000)})`);
    expect(chunkText(links.join('\n'), telegram).map(({ entities }) => entities.length)).toEqual([8, 4]);
  });

  it.each(['http://localhost:3000', 'tg://user?id=1', 'javascript:alert(1)', 'https://a.org:99999'])(
    'keeps a link to %s as text',
    (url) => {
      expect(chunkText(`[here](${url})`, telegram)).toEqual([{ type: 'message', text: `here (${url})` }]);
    },
  );
});

describe('slack', () => {
  it('starts a new message before the fifty-first block', () => {
    const messages = chunkText('## A\n\nb\n\nc\n\n'.repeat(30), slack);
    expect(messages.map(({ text }) => text.match(/^## /gm).length)).toEqual([25, 5]);
  });

  it('counts no comment in code as a heading', () => {
    expect(chunkText(`\`\`\`sh\n${'# a\nb\n'.repeat(60)}\`\`\``, slack)).toHaveLength(1);
  });
});

describe('what is sent', () => {
  it('has at most 60 lines on Discord', () => {
    expect(chunkText('- a\n'.repeat(70), discord).map(({ text }) => text.split('\n').length)).toEqual([60, 10]);
  });

  it('keeps to the limit after escaping', () => {
    const messages = chunkText('ab_ '.repeat(500), discord);
    expect(messages.map(({ text }) => text.length)).toEqual([1999, 499]);
  });

  it('keeps to the limit after a table is padded', () => {
    const table = `| ${'h'.repeat(30)} | b |\n|-|-|\n${'|1|2|\n'.repeat(300)}`;
    const sizes = chunkText(table, whatsapp).map(({ text }) => text.length);
    expect(sizes).toHaveLength(3);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(4000);
  });

  it('is measured in bytes on Slack', () => {
    expect(chunkText('雨が降る。'.repeat(300), slack).map(({ text }) => Buffer.byteLength(text))).toEqual([3990, 510]);
  });

  it('fills messages under a measure as coarse as whole segments', () => {
    const channel = defineChannel({
      id: 'segments',
      textChunkLimit: 1,
      measure: ({ text }) => Math.ceil(text.length / 160),
    });
    expect(chunkText('Some words go here. '.repeat(20), channel).map(({ text }) => text.length)).toEqual([
      159, 159, 79,
    ]);
  });

  it('cannot be given a limit above the platform’s own', () => {
    expect(() => chunkText('a', discord, { textChunkLimit: 4000 })).toThrow(
      'textChunkLimit must be at most 2000, the limit of discord, but it is 4000.',
    );
  });
});

it.each([telegram, discord, slack])('$id renders the same whatever it rendered before', (channel) => {
  const property = fc.property(reply, fc.array(fc.nat(600), { maxLength: 8 }), (text, lengths) => {
    const context = { tables: 'code', cache: new Map() };
    for (const length of [...lengths, Infinity]) {
      const part = text.replaceAll('\r', '').slice(0, length);
      expect(channel.render(part, context)).toEqual(channel.render(part, { tables: 'code' }));
    }
  });
  fc.assert(property, RUNS);
});
