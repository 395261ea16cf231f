// An agent loop with tools, on Telegram. While a tool runs, the draft names it.
import { createOpenAI } from '@ai-sdk/openai';
import { stepCountIs, streamText, tool } from 'ai';
import { Bot } from 'grammy';
import { filter, pipe } from 'rxjs';
import { finalAnswerOnly, fromAiSdk } from 'rxjs-reply';
import { telegramTransport } from 'rxjs-reply/telegram';
import { z } from 'zod';
import { converse, exitWith, logError, onShutdown, secret } from './botSupport.js';
import type { Turn } from './botSupport.js';

const MODEL = 'gpt-5.4-mini';
const MOST_STEPS = 5;
const DAY_MS = 24 * 60 * 60_000;

const bot = new Bot(secret('TELEGRAM_BOT_TOKEN', '@BotFather'));
const openai = createOpenAI({ apiKey: secret('OPENAI_API_KEY', 'platform.openai.com') });

const tools = {
  currentTime: tool({
    description: 'The date and time now, in a time zone such as Asia/Tokyo',
    inputSchema: z.object({ timeZone: z.string() }),
    execute: ({ timeZone }) => new Date().toLocaleString('en-GB', { timeZone, dateStyle: 'full', timeStyle: 'short' }),
  }),
  daysBetween: tool({
    description: 'The number of days from one date to another',
    inputSchema: z.object({ from: z.iso.date(), to: z.iso.date() }),
    execute: ({ from, to }) => (Date.parse(to) - Date.parse(from)) / DAY_MS,
  }),
};

const askAgent = (messages: Turn[]) =>
  fromAiSdk((abortSignal) =>
    streamText({
      model: openai.chat(MODEL),
      messages,
      tools,
      abortSignal,
      stopWhen: stepCountIs(MOST_STEPS),
      // Without tools in its last step, the model has to answer.
      prepareStep: ({ stepNumber }) => (stepNumber === MOST_STEPS - 1 ? { toolChoice: 'none' } : {}),
      // The default logs the whole request. The error also fails the reply, and is logged there.
      onError: () => {},
    }),
  );

const people = bot.chatType('private').filter((ctx) => ctx.from?.is_bot === false);

people.command('start', (ctx) => void ctx.reply('Ask me about dates and times.').catch(logError));

people.on('message:text', (ctx) => {
  const chat = telegramTransport(ctx.api, {
    chatId: ctx.chat.id,
    threadId: ctx.msg.message_thread_id,
    replyTo: ctx.msg.message_id,
  });
  // Not awaited: grammY handles one update at a time.
  void converse(ctx.msg.text, chat, askAgent, {
    // A tool that has begun should finish, so a new question waits its turn.
    overlap: 'wait',
    filter: pipe(
      // Leave this out to stream the answer, along with remarks such as "Let me check".
      finalAnswerOnly(),
      // The status would show the model's reasoning as well as its tools.
      filter(({ type }) => type !== 'reasoning_delta'),
    ),
    draft: { status: true },
  });
});

onShutdown(() => bot.stop());
bot.catch(({ error }) => logError(error));
bot.start({ onStart: ({ username }) => console.log(`Running as @${username}.`) }).catch(exitWith);
