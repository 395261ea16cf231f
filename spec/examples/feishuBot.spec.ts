import { AsyncResource } from 'node:async_hooks';
import { expect, it, vi } from 'vitest';
import { APP_ID, APP_SECRET, fakeFeishu, questionIn } from '../fakes/feishu.js';
import { chat } from '../lib/sources/provider.js';
import { APOLOGY, becomes, keyRefused, runBot, serve } from './harness.js';

const QUESTION = questionIn('oc_1');
const says = (content) => [chat({ content }, 'stop')];

/** The long connection speaks a private binary protocol, so events are handed to the bot's dispatcher. */
async function run(...scripts) {
  const { fake, read } = fakeFeishu();
  let dispatch;
  vi.doMock('@larksuiteoapi/node-sdk', async (original) => ({
    ...(await original()),
    WSClient: class {
      start = async ({ eventDispatcher }) => {
        dispatch = AsyncResource.bind((event) => eventDispatcher.invoke(event, { needCheck: false }));
      };
      close() {}
    },
  }));
  const environment = { FEISHU_APP_ID: APP_ID, FEISHU_APP_SECRET: APP_SECRET, FEISHU_DOMAIN: await serve(fake) };

  function receive(text, fields = {}, sender = { sender_type: 'user' }) {
    const content = JSON.stringify({ text });
    const message = {
      message_id: QUESTION,
      chat_id: 'oc_1',
      chat_type: 'p2p',
      message_type: 'text',
      content,
      ...fields,
    };
    const event = { schema: '2.0', header: { event_type: 'im.message.receive_v1' }, event: { message, sender } };
    return dispatch(event);
  }
  const shown = () => read('oc_1').map(({ content, inThread, streaming }) => [content.text, inThread, streaming]);
  return { ...(await runBot('feishuBot', environment, scripts)), receive, shown };
}

it('answers a mention in its thread, and ignores bots and pictures', async () => {
  const bot = await run(says('Four.'));
  await bot.receive('Beep', {}, { sender_type: 'bot' });
  await bot.receive(undefined, { message_type: 'image' });
  await bot.receive('@_user_1 2 + 2?', { chat_type: 'group', thread_id: 'omt_1', root_id: QUESTION });
  await becomes(bot.shown, [['Four.', true, false]]);
  expect(bot.asked().map(({ messages }) => messages)).toEqual([[{ role: 'user', content: '2 + 2?' }]]);
  expect(await bot.terminate()).toBe(0);
});

it('apologises for a failure, and logs no key', async () => {
  const bot = await run(keyRefused);
  await bot.receive('2 + 2?');
  await becomes(bot.shown, [[APOLOGY, false, false]]);
  expect(bot.log()).toEqual([expect.stringContaining('No such key: [hidden]')]);
});
