// A Telegram bot that is one pipe. docs/one-pipe.md explains each step.
import { Bot } from 'grammy';
import OpenAI from 'openai';
import { catchError, debounceTime, delay, EMPTY, filter, groupBy, merge, mergeMap, of, ReplaySubject } from 'rxjs';
import { Subject, switchMap, takeUntil, tap, timer, type GroupedObservable } from 'rxjs';
import { fromOpenAI, sendTo, type DeliveryEvent } from 'rxjs-reply';
import { telegramTransport } from 'rxjs-reply/telegram';
import { exitWith, logError, secret, type Turn } from './botSupport.js';

const MODEL = 'gpt-5.4-mini';
const bot = new Bot(secret('TELEGRAM_BOT_TOKEN', '@BotFather'));
const openai = new OpenAI({ apiKey: secret('OPENAI_API_KEY', 'platform.openai.com') });

type Incoming = { chatId: number; text: string };
const messages$ = new Subject<Incoming>();
const shutdown$ = new ReplaySubject<void>(1);
const deadline$ = shutdown$.pipe(delay(4000));

function converse(chat$: GroupedObservable<number, Incoming>) {
  const chat = telegramTransport(bot.api, { chatId: chat$.key });
  const stop$ = merge(chat$.pipe(filter(({ text }) => text === '/stop')), shutdown$);
  const history: Turn[] = [];
  const unanswered: string[] = [];

  // This runs once the reply before has settled, so the history already has what was seen of that one.
  const answer$ = fromOpenAI((signal) => {
    history.push({ role: 'user', content: unanswered.splice(0).join('\n') });
    return openai.responses.create({ model: MODEL, input: history.slice(-40), stream: true }, { signal });
  });
  // A reply that switchMap leaves emits no result, but it still has this event.
  const onEvent = (event: DeliveryEvent) =>
    event.type === 'settled' && event.seen && history.push({ role: 'assistant', content: event.seen });
  const apology$ = of('Sorry, something went wrong. Please try again.').pipe(sendTo(chat, { cancel: deadline$ }));
  const reply$ = answer$.pipe(
    sendTo(chat, { signal: stop$, cancel: deadline$, onEvent }),
    catchError((error) => (logError(error), apology$)),
    catchError((error) => (logError(error), EMPTY)),
  );

  return chat$.pipe(
    filter(({ text }) => !text.startsWith('/')),
    tap(({ text }) => unanswered.push(text)),
    switchMap(() => timer(1000).pipe(takeUntil(stop$))), // Wait for a second of quiet.
    switchMap(() => reply$),
  );
}

for (const name of ['SIGTERM', 'SIGINT']) process.once(name, () => shutdown$.next());
const botStopped$ = shutdown$.pipe(mergeMap(() => bot.stop().catch(logError)));

messages$
  .pipe(
    takeUntil(merge(botStopped$, deadline$)),
    groupBy(({ chatId }) => chatId, { duration: (chat$) => chat$.pipe(debounceTime(3_600_000)) }),
    mergeMap(converse),
  )
  .subscribe({ error: exitWith, complete: () => process.exit(0) });

bot.chatType('private').on('message:text', ({ chat, msg }) => messages$.next({ chatId: chat.id, text: msg.text }));
bot.start({ allowed_updates: ['message'] }).catch(exitWith);
