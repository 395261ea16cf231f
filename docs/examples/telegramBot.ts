// A grammY bot for private chats: live drafts, a stop button, and buttons under each answer.
import { Bot } from 'grammy';
import OpenAI from 'openai';
import { fromOpenAI } from 'rxjs-reply';
import { telegramTransport } from 'rxjs-reply/telegram';
import { converse, exitWith, logError, onShutdown, secret } from './botSupport.js';
import type { Turn } from './botSupport.js';

const MODEL = 'gpt-5.4-mini';
const FOLLOW_UPS = { Simpler: 'Say this more simply', Example: 'Give an example of this' };

const bot = new Bot(secret('TELEGRAM_BOT_TOKEN', '@BotFather'));
const openai = new OpenAI({ apiKey: secret('OPENAI_API_KEY', 'platform.openai.com') });

/** The stop button of each open reply, by its draft's id. */
const stopButtons = new Map<number, AbortController>();
const buttons = Object.keys(FOLLOW_UPS).map((label) => ({ label, data: label }));

const askModel = (input: Turn[]) =>
  fromOpenAI((signal) => openai.responses.create({ model: MODEL, input, stream: true }, { signal }));

async function answer(chatId: number, threadId: number | undefined, question: string): Promise<void> {
  const chat = telegramTransport(bot.api, { chatId, threadId, canStop: true });
  const stop = new AbortController();
  stopButtons.set(chat.draftId, stop);
  // The stop button keeps the text so far. A new question cancels the reply in progress.
  await converse(question, chat, askModel, { signal: stop.signal, overlap: 'interrupt', buttons });
  stopButtons.delete(chat.draftId);
}

// grammY handles one update at a time, so no handler waits for a reply. A press of stop has no `from`.
const people = bot.chatType('private').filter((ctx) => ctx.from?.is_bot === false);

people.command('start', (ctx) => void ctx.reply('Ask me anything.').catch(logError));

people.on('message:text', ({ chat, msg }) => void answer(chat.id, msg.message_thread_id, msg.text).catch(logError));

for (const [label, request] of Object.entries(FOLLOW_UPS)) {
  people.callbackQuery(label, (ctx) => {
    ctx.answerCallbackQuery().catch(logError);
    if (!ctx.msg?.text) return;
    answer(ctx.chat.id, ctx.msg.message_thread_id, `${request}:\n\n${ctx.msg.text}`).catch(logError);
  });
}

bot.on('stopped_message_generation', (ctx) => stopButtons.get(Number(ctx.stoppedMessageGeneration.draft_id))?.abort());

onShutdown(() => bot.stop());
bot.catch(({ error }) => logError(error));
bot
  .start({
    allowed_updates: ['message', 'callback_query', 'stopped_message_generation'],
    onStart: ({ username }) => console.log(`Running as @${username}.`),
  })
  .catch(exitWith);
