import { chunkText, sendReply } from 'rxjs-reply';
import { checkChannel, memoryTransport, streamTokens } from 'rxjs-reply/testing';
import { expect, it } from 'vitest';
import { sms } from './sms.js';

const texts = (reply: string) => chunkText(reply, sms).map(({ text }) => text);

it('conforms', () => {
  expect(checkChannel(sms)).toEqual([]);
});

it.for([
  ['a', 160],
  ['é', 160],
  ['€', 80],
  ['ж', 70],
  ['😀', 35],
] as const)('fills a segment with %s × %i', ([character, most]) => {
  expect(texts(character.repeat(most))).toEqual([character.repeat(most)]);
  expect(texts(character.repeat(most + 1))).toEqual([character.repeat(most), character]);
});

it('pays for UCS-2 only in the segment that needs it', () => {
  const plain = 'word '.repeat(29) + 'end.';
  expect(texts(`${plain}\n\nOK 👍`)).toEqual([plain, 'OK 👍']);
});

it('stays in GSM-7 for lists and typographic punctuation', () => {
  expect(texts('- It’s **“fine”** — really…')).toEqual([`- It's "fine" - really...`]);
});

it('sends a streamed reply as whole segments', async () => {
  const chat = memoryTransport(sms);
  const sentence = 'Дождь будет идти весь день, возьмите зонт.';
  await sendReply(streamTokens(`${sentence} ${sentence}`, { tokensPerSecond: Infinity }), chat);
  expect(chat.view().messages.map(({ text }) => text)).toEqual([sentence, sentence]);
});
