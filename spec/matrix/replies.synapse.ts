// Replies through the transport, as a second user reads them back.
import { concat, from, lastValueFrom, NEVER, of, Subject } from 'rxjs';
import { beforeAll, expect, it, vi } from 'vitest';
import { matrixTransport } from '../../channels/matrix/transport.js';
import { createBudget, sendReply } from '../../index.js';
import { streamTokens } from '../../testing/streamTokens.js';
import { decryptFile } from '../fakes/matrixFile.js';
import * as platform from '../platforms/matrix.js';
import { audit } from '../soak/audit.js';
import { generateReply } from '../soak/replies.js';
import { readReplies } from '../support/readReplies.js';
import { meet, register } from './homeserver.js';
import { proxy } from './proxy.js';

const [ROOMS, REPLIES_IN_A_ROOM] = [20, 5];
const LIFTED = { calls: 1000, perMs: 1000, burst: 1000 };
const CSV = { name: 'données.csv', mediaType: 'text/csv', data: new TextEncoder().encode('top,secret\n') };

let reader, bot;
beforeAll(async () => void ([reader, bot] = await Promise.all([register('reader'), register('bot')])));

const chatIn = ({ roomId, question }, given = {}, client = bot.client()) =>
  matrixTransport(client, { roomId, replyTo: question, rate: LIFTED, ...given });
const textsIn = async (room) => (await room.shown()).map(({ content }) => content.text);
/** It takes two seconds, which is time for a preview and an edit. */
const slowly = (text) => streamTokens(text, { tokenChars: Math.ceil(text.length / 20), tokensPerSecond: 10 });

/** Writes `rest` once `first` is in the chat, and after `between`. */
async function inTwoSteps(chat, first, rest, between = async (_id) => {}) {
  const more = new Subject();
  let onPreview;
  const shown = new Promise((resolve) => (onPreview = resolve));
  const onEvent = (event) => event.type === 'preview' && onPreview(event.id);
  const sending = sendReply(concat(of(first), more), chat, { onEvent });
  await between(await Promise.race([shown, sending]));
  more.next(rest);
  more.complete();
  return sending;
}

function hundredReplies() {
  const file = process.env['MATRIX_REPLIES'];
  // Reasoning is not meant to arrive.
  const all = file && readReplies(file).filter(({ text }) => !/<\/?think/.test(text));
  const count = ROOMS * REPLIES_IN_A_ROOM;
  return Array.from({ length: count }, (_, n) =>
    all ? all[Math.floor((n * all.length) / count)].text : generateReply(n).parts.join('\n\n'),
  );
}

// These two mostly wait, so they run side by side.
it.concurrent('draws no 429 with a long reply under the default limit', async ({ expect, onTestFinished }) => {
  const limited = await register('bot', { limited: true });
  const room = await meet(reader, limited);
  const wire = await proxy();
  onTestFinished(() => wire.close());
  const markdown = Array.from({ length: 11 }, (_, n) => `Paragraph ${n} of the reply ends here.`).join('\n\n');
  const options = { budget: createBudget(), chunk: { textChunkLimit: 50 } };
  const chat = chatIn(room, { rate: undefined }, limited.client(wire));
  const { receipts } = await sendReply(slowly(markdown), chat, options);
  expect(receipts).toHaveLength(11);
  expect(audit(markdown, { receipts, undelivered: [] }, await room.shown(), platform).faults).toEqual([]);
  expect(wire.answers.filter(({ status }) => status === 429)).toEqual([]);
});

it.concurrent('delivers 100 replies whole, in order and once over a lossy wire', async ({ expect, onTestFinished }) => {
  const replies = hundredReplies();
  async function converse(seed) {
    const [room, wire] = await Promise.all([meet(reader, bot), proxy({ oneIn: 5, seed })]);
    onTestFinished(() => wire.close());
    const chat = chatIn(room, {}, bot.client(wire));
    const sent = [];
    for (const markdown of replies.slice(seed * REPLIES_IN_A_ROOM, (seed + 1) * REPLIES_IN_A_ROOM))
      sent.push({ markdown, receipts: (await sendReply(slowly(markdown), chat)).receipts });

    const shown = await room.shown();
    const receipts = sent.flatMap((reply) => reply.receipts);
    expect(shown.map(({ id }) => id)).toEqual(receipts.map(({ id }) => id));
    expect(shown.flatMap(({ content }) => platform.violations(content))).toEqual([]);
    for (const reply of sent) {
      const own = shown.splice(0, reply.receipts.length);
      expect(audit(reply.markdown, { ...reply, undelivered: [] }, own, platform).faults).toEqual([]);
    }
    const edits = (await room.events()).filter(({ content }) => content['m.new_content']);
    return { receipts, edits, answers: wire.answers, dropped: wire.answers.filter(({ dropped }) => dropped) };
  }
  const rooms = await Promise.all(Array.from({ length: ROOMS }, (_, seed) => converse(seed)));
  const total = (name) => rooms.flatMap((room) => room[name]).length;
  console.log(
    'Figures:',
    Object.keys(rooms[0])
      .map((name) => `${total(name)} ${name}`)
      .join(', '),
  );
  expect(total('dropped') / total('answers')).toBeCloseTo(0.2, 1);
  expect(total('edits')).toBeGreaterThan(0);
});

it('answers in a thread, with a file that the reader can download', async () => {
  const room = await meet(reader, bot);
  await sendReply(from(['Here.', { type: 'file', file: CSV }]), chatIn(room, { threadId: room.question }));
  const thread = await reader.call('GET', `/../v1${room.path}/relations/${room.question}/m.thread?dir=f`);
  const [text, file] = thread.chunk.map(({ content }) => content);
  expect([text.body, file.body, file.msgtype]).toEqual(['Here.', CSV.name, 'm.file']);
  expect(new Uint8Array(await reader.download(file.url))).toEqual(CSV.data);
});

it('knows what the reader saw of a cancelled reply', async () => {
  const room = await meet(reader, bot);
  const cancel = new AbortController();
  const onEvent = ({ type }) => type === 'preview' && cancel.abort();
  const source = concat(of('Once upon a time there was a bot, and '), NEVER);
  const { seen, stopped } = await sendReply(source, chatIn(room), { cancel: cancel.signal, onEvent });
  expect([stopped, seen]).toEqual([true, expect.stringMatching(/^Once upon/)]);
  expect(await textsIn(room)).toEqual([seen.trim()]);
});

it('sends the reply anew when a moderator deletes its preview', async () => {
  const room = await meet(reader, bot);
  await inTwoSteps(chatIn(room), 'The first sentence is here. ', 'The end.', (id) =>
    reader.call('PUT', `${room.path}/redact/${id}/delete`, {}),
  );
  expect(await textsIn(room)).toEqual(['The first sentence is here. The end.']);
});

it('notifies nobody for @room or a name, and the user of `mention` once', async () => {
  const room = await meet(reader, bot);
  const ping = `Wake up, @room and ${reader.id}, all of you. `;
  await inTwoSteps(chatIn(room), ping, ping);
  expect(await room.highlights()).toBe(0);
  await inTwoSteps(chatIn(room, { mention: reader.id }), ping, ping);
  await expect.poll(() => room.highlights()).toBe(1);
});

it('sends nothing into an encrypted room from a client that has not synced', async () => {
  const room = await meet(reader, bot);
  await room.encrypt();
  await expect(sendReply('A secret.', chatIn(room))).rejects.toThrow('The room is encrypted');
  expect(await room.shown()).toEqual([]);
});

it('encrypts files, messages and edits, up to the largest, so that the reader can decrypt them', async (test) => {
  const users = await Promise.all([register('reader'), register('bot')]);
  const room = await meet(...users);
  await room.encrypt();
  const [readerClient, botClient] = users.map((user) => user.client());
  for (const client of [readerClient, botClient]) {
    await client.initRustCrypto({ useIndexedDB: false });
    await client.startClient();
    test.onTestFinished(() => client.stopClient());
    const hasKeys = async () => {
      const { device_keys } = await users[0].call('POST', '/keys/query', { device_keys: { [client.getUserId()]: [] } });
      return client.getDeviceId() in device_keys[client.getUserId()] && client.getSyncState() === 'SYNCING';
    };
    await vi.waitUntil(hasKeys, { timeout: 60_000, interval: 200 });
  }

  const chat = chatIn(room, {}, botClient);
  const { receipts } = await inTwoSteps(chat, 'The first secret is here. ', 'The last secret.');
  const longest = { text: '雨'.repeat(7332), html: 'x' };
  await lastValueFrom(
    chat.editing.edit((await lastValueFrom(chat.send({ text: 'a' }, { nonce: 'a' }))).id, longest, { nonce: 'b' }),
  );
  const withFile = await sendReply(of({ type: 'file', file: CSV }), chat);

  const events = (await room.events()).filter((event) => event.sender === users[1].id && !('state_key' in event));
  expect(new Set(events.map(({ type }) => type))).toEqual(new Set(['m.room.encrypted']));
  const decrypted = () => readerClient.getRoom(room.roomId).findEventById(receipts[0].id)?.getContent().body;
  await expect.poll(decrypted).toBe('The first secret is here. The last secret.');

  const shared = () => readerClient.getRoom(room.roomId).findEventById(withFile.receipts[0].id)?.getContent().file;
  await expect.poll(shared).toBeDefined();
  expect(decryptFile(shared(), new Uint8Array(await users[0].download(shared().url)))).toEqual(CSV.data);
});
