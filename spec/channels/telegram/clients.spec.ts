// Each client, with what bots commonly install on it, over loopback HTTP.
import { inspect } from 'node:util';
import { Api, HttpError } from 'grammy';
import { firstValueFrom, of } from 'rxjs';
import { Telegraf } from 'telegraf';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { telegramTransport } from '../../../channels/telegram/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { fakeTelegram, refusal, TOKEN } from '../../fakes/telegram.js';

const USER = 11;

/** As `parseMode` of `@grammyjs/parse-mode` 1 decides. */
const parseMode = (next, method, payload, signal) =>
  next(method, 'parse_mode' in payload ? payload : { ...payload, parse_mode: 'HTML' }, signal);

/** Tries again on what `@grammyjs/auto-retry` does, without its pauses. */
async function autoRetry(next, ...call) {
  const answer = await next(...call).catch((error) => (error instanceof HttpError ? undefined : Promise.reject(error)));
  return !answer || answer.error_code === 429 || answer.error_code >= 500 ? autoRetry(next, ...call) : answer;
}

let telegram, wire;
beforeEach(async () => {
  telegram = fakeTelegram();
  wire = await telegram.fake.listen();
});
afterEach(() => wire.close());

function grammy(...transformers) {
  const api = new Api(TOKEN, { apiRoot: wire.url });
  api.config.use(...transformers);
  return api;
}

describe.each([
  ['grammY with a default parse mode and retries', () => grammy(parseMode, autoRetry)],
  ['Telegraf', () => new Telegraf(TOKEN, { telegram: { apiRoot: wire.url } }).telegram],
])('%s', (_name, client) => {
  const connect = () => telegramTransport(client(), { chatId: USER });

  it('drafts, sends, edits and removes, with entities', async () => {
    const chat = connect();
    const content = { text: 'a <b>', entities: [{ type: 'bold', offset: 0, length: 1 }] };
    await firstValueFrom(chat.draft.show(content));
    expect(telegram.draft(USER).content).toEqual(content);
    const { id } = await firstValueFrom(chat.send({ text: 'a' }, {}));
    await firstValueFrom(chat.editing.edit(id, content));
    expect(telegram.messages(USER)).toMatchObject([{ id, content }]);
    await firstValueFrom(chat.editing.remove(id));
    expect(telegram.messages(USER)).toEqual([]);
  });

  it.each([
    [
      { kind: 'throttle', ms: 7000 },
      { kind: 'wait', ms: 7000 },
    ],
    [{ kind: 'serverError' }, { kind: 'unsure' }],
    [{ kind: 'dropAfter' }, { kind: 'unsure' }],
    [{ kind: 'answer', response: { body: '<html>' } }, { kind: 'unsure' }],
    [{ kind: 'answer', response: refusal(408, 'Request Timeout') }, { kind: 'unsure' }],
    [{ kind: 'answer', response: refusal(400, 'Bad Request: message is too long') }, { kind: 'tooLong' }],
    [{ kind: 'answer', response: refusal(400, 'Bad Request', { migrate_to_chat_id: -5 }) }, { kind: 'retry' }],
  ])('makes one try, and reads %j', async (fault, failure) => {
    const chat = connect();
    telegram.fake.inject(/sendMessage/, fault);
    const error = await firstValueFrom(chat.send({ text: 'Hi' }, {})).catch((thrown) => thrown);
    expect(chat.classify(error, 'send')).toMatchObject(failure);
    expect(telegram.fake.calls).toHaveLength(1);
  });

  it('flags a repeat', async () => {
    telegram.fake.inject(/sendMessage$/, { kind: 'dropAfter' });
    const { receipts } = await sendReply(of('Hi'), connect(), { mode: 'final', budget: createBudget() });
    expect(receipts).toMatchObject([{ maybeRepeated: true }]);
  });

  it('explains a refusal, and shows no token', async () => {
    telegram.fake.injectAlways(() => ({ kind: 'answer', response: refusal(403, `blocked by the user of ${TOKEN}`) }));
    const error = await sendReply(of('Hi'), connect(), { budget: createBudget() }).catch((thrown) => thrown);
    expect(error.message).toMatch(/unblock/);
    expect(inspect(error, { depth: null })).not.toContain('-secret');
  });
});

it("goes through the bot's transformers, and leaves its Api as it is", async () => {
  const logger = vi.fn((next, ...call) => next(...call));
  const api = grammy(logger);
  await firstValueFrom(telegramTransport(api, { chatId: USER }).typing.show());
  expect(logger).toHaveBeenCalledOnce();
  expect(api.config.installedTransformers()).toEqual([logger]);
});
