// A grammY bot for private chats: live drafts, a stop button, and buttons under each answer.
import { Bot, InlineKeyboard } from 'grammy';
import OpenAI from 'openai';
import { catchError, concatMap, debounceTime, filter, groupBy, mergeMap } from 'rxjs';
import { Subject, switchMap, takeLast, takeUntil } from 'rxjs';
import type { Observable } from 'rxjs';
import { deliver, fromOpenAI, streamReply } from 'rxjs-reply';
import { telegramTransport } from 'rxjs-reply/telegram';
import { apologise, exitWith, logError, secret } from './botSupport.js';

const MODEL = 'gpt-5.4-mini';
const FORGET_CHAT_AFTER_MS = 60 * 60_000;
const FOLLOW_UPS = { Simpler: 'Say this more simply', Example: 'Give an example of this' };

const bot = new Bot(secret('TELEGRAM_BOT_TOKEN', '@BotFather'));
const openai = new OpenAI({ apiKey: secret('OPENAI_API_KEY', 'platform.openai.com') });

interface Question {
  readonly chatId: number;
  readonly threadId: number | undefined;
  readonly input: string;
}

const questions = new Subject<Question>();
const stoppedDrafts = new Subject<number>();
const buttons = new InlineKeyboard([Object.keys(FOLLOW_UPS).map((label) => InlineKeyboard.text(label))]);

function answer({ chatId, threadId, input }: Question): Observable<unknown> {
  const chat = telegramTransport(bot.api, { chatId, threadId, canStop: true });
  return fromOpenAI((signal) => openai.responses.create({ model: MODEL, input, stream: true }, { signal })).pipe(
    // In front of the operators, this ends the model's request and still delivers the text so far.
    takeUntil(stoppedDrafts.pipe(filter((id) => id === chat.draftId))),
    streamReply(chat),
    deliver(chat),
    // Which message is the last is known only at the end, so the buttons are added by an edit.
    takeLast(1),
    concatMap(({ id }) =>
      bot.api.editMessageReplyMarkup(chatId, Number(id), { reply_markup: buttons }).catch(logError),
    ),
    // Caught for each reply, since an error that reached `questions` would end them all.
    catchError((error) => apologise(chat, error)),
  );
}

// Chats are answered side by side. Within one, a new question cancels the reply in progress.
questions
  .pipe(
    groupBy(({ chatId, threadId }) => `${chatId}/${threadId}`, {
      duration: (inOneChat) => inOneChat.pipe(debounceTime(FORGET_CHAT_AFTER_MS)),
    }),
    mergeMap((inOneChat) => inOneChat.pipe(switchMap(answer))),
  )
  .subscribe({ error: exitWith });

// grammY handles one update at a time, so no handler waits for a reply. A press of stop has no `from`.
const people = bot.chatType('private').filter((ctx) => ctx.from?.is_bot === false);

people.command('start', (ctx) => void ctx.reply('Ask me anything.').catch(logError));

people.on('message:text', ({ chat, msg }) =>
  questions.next({ chatId: chat.id, threadId: msg.message_thread_id, input: msg.text }),
);

for (const [label, request] of Object.entries(FOLLOW_UPS)) {
  people.callbackQuery(label, (ctx) => {
    ctx.answerCallbackQuery().catch(logError);
    if (!ctx.msg?.text) return;
    const input = `${request}:\n\n${ctx.msg.text}`;
    questions.next({ chatId: ctx.chat.id, threadId: ctx.msg.message_thread_id, input });
  });
}

bot.on('stopped_message_generation', (ctx) => stoppedDrafts.next(Number(ctx.stoppedMessageGeneration.draft_id)));

bot.catch(({ error }) => logError(error));
bot
  .start({
    allowed_updates: ['message', 'callback_query', 'stopped_message_generation'],
    onStart: ({ username }) => console.log(`Running as @${username}.`),
  })
  .catch(exitWith);
