import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { fakeWhatsApp, PHONE_NUMBER_ID, QUESTION, TOKEN } from '../fakes/whatsapp.js';
import { chat, SILENCE } from '../lib/sources/provider.js';
import { APOLOGY, becomes, keyRefused, leaks, runBot, serve, THINKS_ALOUD } from './harness.js';

const READER = '15550000001';
const SECRETS = { WHATSAPP_ACCESS_TOKEN: TOKEN, WHATSAPP_APP_SECRET: 'app-secret', WHATSAPP_VERIFY_TOKEN: 'chosen' };

const says = (content) => [chat({ content }, 'stop')];
const written = (body, id = QUESTION, sender = { from: READER }) => ({ messages: [{ id, ...sender, text: { body } }] });
const signedWith = (key) => (body) => ({
  'x-hub-signature-256': `sha256=${createHmac('sha256', key).update(body).digest('hex')}`,
});

async function run(...scripts) {
  const { fake, texts } = fakeWhatsApp();
  const WHATSAPP_API_ROOT = `${await serve(fake)}/v26.0`;
  const bot = await runBot('whatsappBot', { ...SECRETS, WHATSAPP_API_ROOT, HOST: '127.0.0.1', PORT: '0' }, scripts);
  const { server } = bot.exported;
  onTestFinished(() => server.close().closeAllConnections());
  await becomes(() => server.listening, true);
  const url = `http://127.0.0.1:${server.address().port}/`;

  async function post(value, sign = signedWith(SECRETS.WHATSAPP_APP_SECRET)) {
    const changes = [{ value: { metadata: { phone_number_id: PHONE_NUMBER_ID }, ...value } }];
    const body = JSON.stringify({ entry: [{ changes }] }, null, 1);
    return (await fetch(url, { method: 'POST', body, headers: sign(body) })).status;
  }
  return { ...bot, fake, texts, url, post };
}

it('answers the webhook and sends bubbles while the model still writes', async () => {
  const paragraphs = ['One', 'Two'].map((word) => `${`${word} `.repeat(60)}end.`);
  const bot = await run([chat({ content: `${paragraphs.join('\n\n')}\n\nAnd then\n` }), SILENCE]);
  expect(await bot.post(written('¿Qué?'))).toBe(200);
  await becomes(() => bot.texts(READER), paragraphs);
  expect(bot.asked()).toMatchObject([{ messages: [{ content: '¿Qué?' }] }]);
});

it('acts on no webhook with a wrong or missing signature', async () => {
  const bot = await run(says('Four.'));
  expect(await bot.post(written('Wrong'), signedWith('another secret'))).toBe(401);
  expect(await bot.post(written('Missing'), () => ({}))).toBe(401);
  await bot.post(written('2 + 2?'));
  await becomes(() => bot.texts(READER), ['Four.']);
  expect(bot.asked()).toMatchObject([{ messages: [{ content: '2 + 2?' }] }]);
});

it('refuses a body that is too large or of no stated length', async () => {
  const { url } = await run();
  for (const headers of [{ 'content-length': 4_000_000 }, { 'transfer-encoding': 'chunked' }]) {
    const outgoing = request(url, { method: 'POST', headers });
    outgoing.flushHeaders();
    const [{ statusCode }] = await once(outgoing, 'response');
    outgoing.destroy();
    expect(statusCode).toBe(413);
  }
});

it('confirms the webhook only for the verify token', async () => {
  const { url } = await run();
  const confirm = (token) => fetch(`${url}?hub.mode=subscribe&hub.challenge=42&hub.verify_token=${token}`);
  expect(await (await confirm('chosen')).text()).toBe('42');
  expect((await confirm('chosem')).status).toBe(403);
});

it('ignores statuses, pictures and repeats, and answers a reader who hides their number', async () => {
  const bot = await run(says('Hello.'), says('Four.'));
  await bot.post({ statuses: [{ id: 'wamid.1', status: 'read' }] });
  await bot.post({ messages: [{ id: 'wamid.picture', from: READER, image: {} }] });
  await bot.post(written('Hi'));
  await becomes(() => bot.texts(READER), ['Hello.']);
  await bot.post(written('Hi'));
  await bot.post(written('2 + 2?', 'wamid.other', { from_user_id: 'US.1349' }));
  await becomes(() => bot.texts('US.1349'), ['Four.']);
  expect([bot.asked().length, bot.log()]).toEqual([2, []]);
});

it('apologises for a failure, logs no key, and goes on', async () => {
  const bot = await run(keyRefused, says('Four.'));
  await bot.post(written('Hi'));
  await becomes(() => bot.texts(READER), [APOLOGY]);
  expect(bot.log()).toEqual([expect.stringContaining('No such key: [hidden]')]);
  await bot.post(written('2 + 2?', 'wamid.other'));
  await becomes(() => bot.texts(READER), [APOLOGY, 'Four.']);
});

it('shows no reasoning, control token or silent reply', async () => {
  const bot = await run(says('NO_REPLY'), says(THINKS_ALOUD));
  await bot.post(written('Thanks', 'wamid.other', { from: '15550000002' }));
  await becomes(() => bot.asked().length, 1);
  await bot.post(written('Hi'));
  await becomes(() => bot.texts(READER), ['Hi']);
  expect(await bot.terminate()).toBe(0);
  expect(leaks(bot.fake)).toEqual([]);
});
