import { once } from 'node:events';
import { of } from 'rxjs';
import { createBudget, deliver, sendReply } from 'rxjs-reply';
import { expect, it } from 'vitest';
import { ircTransport } from '../../docs/examples/irc.js';
import { ROOM, startIrc } from './server.js';

async function setUp(options?) {
  const connect = await startIrc();
  const [bot, reader] = await Promise.all([connect('bot', options), connect('reader')]);
  const reply = (text, target = ROOM) => sendReply(text, ircTransport(bot.client, target), { budget: createBudget() });
  return { bot, reader, reply };
}

it('delivers every line whole and in order, also those that fill one with wide characters', async () => {
  const { reader, reply } = await setUp();
  const long = Array.from({ length: 60 }, (_, index) => `雨${index}😀`).join('');
  const { receipts } = await reply(`**Plan** :)\n\n${long}\n\n\`\`\`\n:a\n  b\n\`\`\``);
  await expect.poll(() => reader.heard).toEqual(receipts.map(({ message }) => message.text));
  expect([reader.heard[0], reader.heard.slice(1, 3).join(''), ...reader.heard.slice(3)]).toEqual([
    '\x02Plan\x02 :)',
    long,
    ':a',
    '  b',
  ]);
});

it('makes no command and no CTCP request of any text', async () => {
  const { bot, reader, reply } = await setUp();
  await reply('\x01VERSION\x01\rQUIT :bye', 'reader');
  const own = of({ type: 'message', text: 'a\r\nQUIT' } as const);
  await own.pipe(deliver(ircTransport(bot.client, ROOM), { budget: createBudget() })).forEach(() => {});
  await expect.poll(() => reader.heard).toEqual(['VERSION', 'QUIT :bye', 'a QUIT']);
  expect(bot.client.connected).toBe(true);
});

it.for([
  [ROOM, 'cannot_send_to_channel'],
  ['nobody', 'no_such_nick'],
])('fails, with the text kept, when the server refuses %s', async ([target, code]) => {
  const { reply } = await setUp({ joins: false });
  await expect(reply('Hi', target)).rejects.toMatchObject({
    message: expect.stringContaining(code),
    undelivered: [{ text: 'Hi' }],
  });
});

it('goes on once the client has connected again', async () => {
  const { bot, reader, reply } = await setUp({ joins: false });
  bot.client.quit();
  await once(bot.client, 'close');
  const sending = reply('Back', 'reader');
  await bot.register();
  await sending;
  await expect.poll(() => reader.heard).toEqual(['Back']);
});
