import { expect, it, onTestFinished, vi } from 'vitest';
import { BOT, fakeMatrix, QUESTION, READER, roomId, TOKEN } from '../fakes/matrix.js';
import { chat } from '../lib/sources/provider.js';
import { becomes, leaks, runBot, serve, THINKS_ALOUD } from './harness.js';

const ROOM = roomId(1);

const message = (event_id, body, user_ids = [BOT], sender = READER) => ({
  type: 'm.room.message',
  event_id,
  sender,
  origin_server_ts: 1,
  content: { msgtype: 'm.text', body, 'm.mentions': { user_ids } },
});

it('answers a new mention in a thread, and nothing else', async () => {
  const { fake, shown } = fakeMatrix();
  const syncs = [
    [message('$old', 'From before the start')],
    [message('$other', 'To nobody', []), message('$own', 'To itself', [BOT], BOT), message(QUESTION, 'Hello?')],
  ];
  const sync = (events) => ({ next_batch: `${syncs.length}`, rooms: { join: { [ROOM]: { timeline: { events } } } } });
  const url = await serve(fake, ({ path }) => {
    if (path.endsWith('/sync')) return sync(syncs.shift());
    return path.includes('/rooms/') ? undefined : { user_id: BOT, versions: ['v1.11'], filter_id: '1', global: {} };
  });
  fake.inject(({ path }) => path.endsWith('/sync') && syncs.length === 0, { kind: 'hang' });
  vi.doMock('matrix-js-sdk', async (original) => {
    const sdk = await original();
    function createClient(options) {
      const client = sdk.createClient(options);
      onTestFinished(() => client.stopClient());
      return client;
    }
    return { ...sdk, createClient };
  });

  const script = [chat({ content: THINKS_ALOUD }), chat({}, 'stop')];
  const bot = await runBot('matrixBot', { MATRIX_URL: url, MATRIX_ACCESS_TOKEN: TOKEN }, [script]);
  await becomes(
    () => shown(ROOM).map(({ content, relation }) => [content.text, relation.event_id]),
    [['Hi', QUESTION]],
  );
  expect(bot.asked().map(({ messages }) => messages)).toEqual([[{ role: 'user', content: 'Hello?' }]]);
  expect(leaks(fake)).toEqual([]);
});
