import { EventEmitter, once } from 'node:events';
import { onTestFinished, vi } from 'vitest';
import { fakeTelegram, QUESTION, TOKEN } from '../fakes/telegram.js';
import { runBot, serve } from './harness.js';

/** Updates come through grammY's own polling loop, so a handler that waited for its reply would hold up the next. */
export async function runOnTelegram(name, ...scripts) {
  const telegram = fakeTelegram();
  const apiRoot = await serve(telegram.fake, ({ path }) => {
    if (path.endsWith('/getMe')) return { ok: true, result: { id: 4242, is_bot: true, username: 'example_bot' } };
    return /deleteWebhook|answerCallbackQuery/.test(path) ? { ok: true, result: true } : undefined;
  });

  const updates = [];
  const arrivals = new EventEmitter();
  async function longPoll(call, method, payload, signal) {
    if (method !== 'getUpdates') return call(method, payload, signal);
    // A bot that stops asks once more, for one update, and Telegram answers that at once.
    if (updates.length === 0 && payload.timeout) await once(arrivals, 'update');
    return { ok: true, result: updates.splice(0) };
  }
  vi.doMock('grammy', async (original) => {
    const grammy = await original();
    class Bot extends grammy.Bot {
      constructor(token) {
        super(token, { client: { apiRoot } });
        this.api.config.use(longPoll);
      }
    }
    return { ...grammy, Bot };
  });
  onTestFinished(() => vi.doUnmock('grammy'));

  let lastId = 0;
  function receive(update) {
    updates.push({ ...update, update_id: ++lastId });
    arrivals.emit('update');
  }
  const write = (id, text, more?) => receive({ message: { ...message(id, text), ...more } });
  return { ...telegram, ...(await runBot(name, { TELEGRAM_BOT_TOKEN: TOKEN }, scripts)), receive, write };
}

export const message = (id, text) => ({
  message_id: QUESTION,
  date: 1,
  chat: { id, type: id > 0 ? 'private' : 'group' },
  from: { id, is_bot: false },
  text,
});
