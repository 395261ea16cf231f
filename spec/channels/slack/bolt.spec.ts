import { App } from '@slack/bolt';
import { of } from 'rxjs';
import { expect, it, onTestFinished } from 'vitest';
import { slackTransport } from '../../../channels/slack/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { fakeSlack, THREAD, TOKEN } from '../../fakes/slack.js';

it("answers a mention through the client that Bolt gives a listener, with the app's headers", async () => {
  const { fake, read } = fakeSlack();
  const wire = await fake.listen();
  onTestFinished(() => wire.close());
  const app = new App({
    receiver: { init() {}, start: async () => {}, stop: async () => {} },
    authorize: async () => ({ botToken: TOKEN, botId: 'B01', botUserId: 'U99' }),
    clientOptions: { slackApiUrl: `${wire.url}/`, headers: { 'x-trace': '7' } },
  });
  app.event('app_mention', async ({ client, event }) => {
    const chat = slackTransport(client, { channel: event.channel, threadTs: event.ts });
    await sendReply(of('**Hello**'), chat, { budget: createBudget() });
  });
  const event = { type: 'app_mention', channel: 'C01', user: 'U01', ts: THREAD, text: 'Hi' };
  await app.processEvent({ body: { type: 'event_callback', team_id: 'T01', event }, ack: async () => {} });
  expect(read('C01')).toMatchObject([{ text: '**Hello**' }]);
  expect(fake.calls[0]).toMatchObject({ headers: { 'x-trace': '7' }, body: { thread_ts: THREAD } });
});
