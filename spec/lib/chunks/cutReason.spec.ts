import { from, map } from 'rxjs';
import { expect, it } from 'vitest';
import { bufferBlocks, chunkForChannel, chunkText, coalesceBlocks, defineChannel, sendReply } from '../../../index.js';
import { discord, feishu, markdown, streamReply, telegram } from '../../../index.js';
import { memoryTransport } from '../../../testing/index.js';
import { collect } from '../../support/marbles.js';

const code = (lines: number) => `\`\`\`\n${'let x = 1;\n'.repeat(lines)}\`\`\``;
const words = (count: number) => 'word '.repeat(count);
const cutsOf = (values) => values.map(({ cut }) => cut);
const stars = defineChannel({
  id: 'stars',
  textChunkLimit: 100,
  caps: [{ max: 2, measure: ({ text }) => text.split('★').length - 1 }],
});

it.each([
  [{ by: 'textChunkLimit', limit: 100 }, words(30), markdown, { textChunkLimit: 100 }],
  [{ by: 'textChunkLimit', limit: 100, inCode: true }, code(12), markdown, { textChunkLimit: 100 }],
  [{ by: 'textChunkLimit', limit: 4000 }, words(900), telegram, {}],
  [{ by: 'textChunkLimit', limit: 2000 }, `${words(20)}\n`.repeat(30), discord, {}],
  [{ by: 'maxLinesPerMessage', limit: 2 }, 'a\nb\nc', markdown, { maxLinesPerMessage: 2 }],
  [{ by: 'maxLinesPerMessage', limit: 60, inCode: true }, code(70), discord, {}],
  [{ by: 'cap', cap: 'entities', limit: 100 }, '- **a**: `1`\n'.repeat(55), telegram, {}],
  [{ by: 'cap', cap: 'tables', limit: 3 }, '| a |\n| - |\n| 1 |\n\n'.repeat(4), feishu, {}],
  [{ by: 'cap', limit: 2 }, '★ ★ ★', stars, {}],
  [{ by: 'chunkMode' }, 'One.\n\nTwo.', telegram, { chunkMode: 'newline' }],
])('gives a message the reason %j, however the text is sliced', (cut, text, channel, chunk) => {
  expect(cutsOf(chunkText(text, channel, chunk))).toStrictEqual([cut, undefined]);
  const { values } = collect(from(text).pipe(streamReply(channel, { mode: 'draft', chunk, loops: 'allow' })));
  expect(cutsOf(values.filter(({ type }) => type === 'message'))).toStrictEqual([cut, undefined]);
});

it.each([
  [{ by: 'minChars', limit: 20 }, `${words(6)}\n\nMore.`],
  [{ by: 'maxChars', limit: 50 }, words(15)],
  [{ by: 'maxCodeChars', limit: 100, inCode: true }, code(12)],
])('gives a block the reason %j, which its last message keeps after JSON', (cut, text) => {
  const blocks$ = from(text).pipe(bufferBlocks({ minChars: 20, maxChars: 50, maxCodeChars: 100 }));
  expect(cutsOf(collect(blocks$).values)).toStrictEqual([cut, undefined]);
  const stored = map((block) => JSON.parse(JSON.stringify(block)));
  expect(cutsOf(collect(blocks$.pipe(stored, chunkForChannel(telegram))).values)).toStrictEqual([cut, undefined]);
});

it('gives a merge the reason of its last block', () => {
  const merged$ = from(`${words(6)}\n\n${words(15)}`).pipe(
    bufferBlocks({ minChars: 20, maxChars: 50 }),
    coalesceBlocks({ maxChars: 90 }),
  );
  expect(cutsOf(collect(merged$).values)).toEqual([{ by: 'maxChars', limit: 50 }, undefined]);
});

it('keeps the reason from the transport, and on the receipt', async () => {
  const chat = memoryTransport(markdown);
  const { receipts } = await sendReply('One.\n\nTwo.', chat, { mode: 'final', chunk: { textChunkLimit: 6 } });
  expect(chat.view().messages.map((message) => 'cut' in message)).toEqual([false, false]);
  expect(receipts[0].message.cut).toEqual({ by: 'textChunkLimit', limit: 6 });
});
