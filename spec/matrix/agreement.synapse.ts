// The same requests go to Synapse and to the fake. Both must give what is written here.
import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { BOT, clientFor, fakeMatrix, QUESTION, READER, roomId } from '../fakes/matrix.js';
import { meet, register } from './homeserver.js';

const REFILL_MS = 5000;

let reader, freeBot;
beforeAll(async () => void ([reader, freeBot] = await Promise.all([register('reader'), register('bot')])));

const WORLDS = {
  async Synapse(limited) {
    const bot = limited ? await register('bot', { limited }) : freeBot;
    const client = (login?) => bot.client(undefined, login);
    const room = await meet(reader, bot);
    // Joining has used one of the burst.
    if (limited) await setTimeout(REFILL_MS);
    return { ...room, client, botId: bot.id, readerId: reader.id };
  },
  async 'the fake'() {
    const { fake, room, shown, highlights } = fakeMatrix();
    const wire = await fake.listen();
    onTestFinished(() => wire.close());
    return {
      path: `/rooms/${encodeURIComponent(roomId(1))}`,
      question: QUESTION,
      botId: BOT,
      readerId: READER,
      client: (login?) => clientFor(wire, login),
      shown: async () => shown(roomId(1)),
      highlights: async () => highlights(roomId(1)),
      encrypt: async () => (room(roomId(1)).encrypted = true),
    };
  },
};

const text = (body, more = {}) => ({ msgtype: 'm.text', body, ...more });
const related = (rel_type, event_id) => ({ 'm.relates_to': { rel_type, event_id } });
const edit = (id, body, more = {}) => text(body, { 'm.new_content': text(body), ...related('m.replace', id), ...more });
const refused = (httpStatus, errcode, words = '') => ({
  httpStatus,
  errcode,
  message: expect.stringContaining(words),
});

describe.for(Object.keys(WORLDS))('%s', (name) => {
  async function enter({ limited = false } = {}) {
    const world = await WORLDS[name](limited);
    const call = (method, path, body?, login?) => world.client(login).http.authedRequest(method, path, {}, body);
    const put = async (path, body, txn = crypto.randomUUID()) =>
      (await call('PUT', `${world.path}/${path}/${txn}`, body)).event_id;
    return {
      ...world,
      call,
      send: (content, txn?) => put('send/m.room.message', content, txn),
      redact: (id, txn?) => put(`redact/${encodeURIComponent(id)}`, {}, txn),
      texts: async () => (await world.shown()).map(({ content }) => content.text),
    };
  }

  it('takes a transaction once, whatever it holds', async () => {
    const { send, redact, texts } = await enter();
    const id = await send(text('a'), 'one');
    expect(await send(text('b'), 'one')).toBe(id);
    await send(edit(id, 'c'), 'two');
    await send(edit(id, 'd'), 'two');
    expect(await texts()).toEqual(['c']);
    expect(await redact(id, 'three')).toBe(await redact(id, 'three'));
  });

  it('takes an edit of a deleted message, and tells only those who ask that it is gone', async () => {
    const { send, redact, texts, call, path } = await enter();
    const id = await send(text('a'));
    const event = () => call('GET', `${path}/event/${encodeURIComponent(id)}`);
    expect(await event()).not.toHaveProperty('unsigned.redacted_because');
    await redact(id);
    await redact(id);
    await send(edit(id, 'b'));
    expect(await event()).toHaveProperty('unsigned.redacted_because');
    expect(await texts()).toEqual([]);
  });

  it('refuses bad events, and takes odd ones', async () => {
    const { send, question } = await enter();
    await send(text('a'.repeat(64_000)));
    await send(text('', { 'm.relates_to': { 'm.in_reply_to': { event_id: '$unknown' } } }));
    const inThread = await send(text('a', related('m.thread', question)));
    for (const [content, error] of [
      [text('a'.repeat(65_000)), refused(413, 'M_TOO_LARGE')],
      [text('\ud83d'), refused(500, 'M_UNKNOWN')],
      [{ body: 'a' }, refused(400, 'M_UNKNOWN')],
      [edit('$unknown', 'a'), refused(400, 'M_UNKNOWN', 'relation')],
      [text('a', related('m.thread', inThread)), refused(400, 'M_UNKNOWN', 'relation')],
    ])
      await expect(send(content)).rejects.toMatchObject(error);
  });

  it("refuses a wrong token, a strange room and another's typing", async () => {
    const { call, path, readerId } = await enter();
    const state = '/state/m.room.encryption/';
    const wrongToken = call('GET', path + state, undefined, { accessToken: 'wrong' });
    await expect(wrongToken).rejects.toMatchObject(refused(401, 'M_UNKNOWN_TOKEN'));
    await expect(call('GET', `/rooms/!other:localhost${state}`)).rejects.toMatchObject(refused(403, 'M_FORBIDDEN'));
    const typing = call('PUT', `${path}/typing/${readerId}`, { typing: false });
    await expect(typing).rejects.toMatchObject(refused(400, 'M_FORBIDDEN'));
  });

  it('says whether a room is encrypted, and takes plain text there all the same', async () => {
    const { call, path, encrypt, send, texts } = await enter();
    const state = () => call('GET', `${path}/state/m.room.encryption/`);
    await expect(state()).rejects.toMatchObject(refused(404, 'M_NOT_FOUND'));
    await encrypt();
    expect(await state()).toEqual({ algorithm: 'm.megolm.v1.aes-sha2' });
    await send(text('a'));
    expect(await texts()).toEqual(['a']);
  });

  it('highlights whom m.mentions names, in an edit too', async () => {
    const { send, highlights, readerId } = await enter();
    const id = await send(text(`@room ${readerId}`, { 'm.mentions': {} }));
    await send(text('a', { 'm.mentions': { room: true } }));
    await send(edit(id, 'a', { 'm.mentions': { user_ids: [readerId] } }));
    await expect.poll(highlights).toBe(2);
  });

  it('highlights @room where there is no m.mentions', async () => {
    const { send, highlights } = await enter();
    await send(text('@room'));
    await expect.poll(highlights).toBe(1);
  });

  it('throttles after a burst of ten, but neither typing nor a repeat', async () => {
    const { send, call, path, botId } = await enter({ limited: true });
    const startedAt = Date.now();
    const first = await send(text('a'), 'first');
    let [sent, error] = [1, undefined];
    while (!error && sent < 30)
      await send(text('a')).then(
        () => sent++,
        (thrown) => (error = thrown),
      );
    expect(sent).toBeGreaterThanOrEqual(10);
    expect(sent).toBeLessThanOrEqual(10 + (Date.now() - startedAt) / REFILL_MS);
    expect(error).toMatchObject(refused(429, 'M_LIMIT_EXCEEDED'));
    expect(error.data.retry_after_ms).toBeLessThanOrEqual(REFILL_MS);
    expect(await send(text('a'), 'first')).toBe(first);
    await call('PUT', `${path}/typing/${botId}`, { typing: true, timeout: 1000 });
  });
});
