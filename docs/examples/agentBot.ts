// A research agent on Telegram: worded progress, sources, a chart, a CSV file, feedback and "Regenerate".
import { createOpenAI } from '@ai-sdk/openai';
import { stepCountIs, streamText, tool, type Tool } from 'ai';
import { Bot } from 'grammy';
import { concat } from 'rxjs';
import { finalAnswerOnly, fromAiSdk, type ReplyInput } from 'rxjs-reply';
import { telegramTransport } from 'rxjs-reply/telegram';
import { z } from 'zod';
import { converse, exitWith, logError, onShutdown, secret, type Turn } from './botSupport.js';

const MODEL = 'gpt-5.4-mini';
const MOST_STEPS = 5;
const PROGRESS: Record<string, string> = { search: '🔎 Searching the web…', shareFigures: '📊 Drawing a chart…' };
const BUTTONS = Object.entries({ good: '👍', bad: '👎', again: 'Regenerate' }).map(([data, label]) => ({
  label,
  data,
}));

const bot = new Bot(secret('TELEGRAM_BOT_TOKEN', '@BotFather'));
const openai = createOpenAI({ apiKey: secret('OPENAI_API_KEY', 'platform.openai.com') });

// No label can hold markup, or start a spreadsheet's formula.
const row = z.object({ label: z.string().regex(/^[^-+=@\s<&"][^<&"]*$/), value: z.number().nonnegative() });

function figures(rows: z.infer<typeof row>[]): ReplyInput[] {
  const most = Math.max(...rows.map(({ value }) => value)) || 1;
  const bars = rows.map(
    ({ label, value }, n) => `<rect y="${n * 30}" width="${(value / most) * 600}" height="26" fill="skyblue"/>
      <text x="6" y="${n * 30 + 18}">${label}: ${value}</text>`,
  );
  const chart = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 ${rows.length * 30}">${bars.join('')}</svg>`;
  const csv = rows.map(({ label, value }) => `"${label}",${value}\n`).join('');
  return [
    { type: 'file', file: { name: 'chart.svg', mediaType: 'image/svg+xml', data: Buffer.from(chart) } },
    { type: 'file', file: { name: 'figures.csv', mediaType: 'text/csv', data: Buffer.from(`label,value\n${csv}`) } },
  ];
}

function research(messages: Turn[]) {
  const files: ReplyInput[] = [];
  const shareFigures = tool({
    description: 'Sends the reader a bar chart and a CSV file, after your answer',
    inputSchema: z.object({ rows: z.array(row).min(1) }),
    execute: ({ rows }) => `${files.push(...figures(rows))} files will be sent.`,
  });
  const answer = fromAiSdk((abortSignal) =>
    streamText({
      model: openai(MODEL),
      messages,
      tools: { search: openai.tools.webSearch() as Tool, shareFigures },
      abortSignal,
      stopWhen: stepCountIs(MOST_STEPS),
      // Without tools in its last step, the model has to answer.
      prepareStep: ({ stepNumber }) => (stepNumber === MOST_STEPS - 1 ? { toolChoice: 'none' } : {}),
      onError: () => {}, // The default logs the whole request. The error also fails the reply, and is logged there.
    }),
  );
  return concat(answer, files);
}

// No handler awaits it: grammY handles one update at a time.
function answerTo(chatId: number, asked: { message_id: number; message_thread_id?: number; text?: string }): void {
  const chat = telegramTransport(bot.api, { chatId, threadId: asked.message_thread_id, replyTo: asked.message_id });
  void converse(asked.text ?? '', chat, research, {
    overlap: 'wait', // A tool that has begun should finish, so a new question waits its turn.
    filter: finalAnswerOnly(), // Leave this out to stream the answer, along with remarks such as "Let me check".
    draft: { status: ({ tools }) => PROGRESS[tools.findLast(({ done }) => !done)?.name ?? ''] ?? '💭 Thinking…' },
    buttons: BUTTONS,
    replyToMode: 'all', // The message with the buttons then quotes the question, for "Regenerate" to read.
  });
}

const people = bot.chatType('private').filter((ctx) => ctx.from?.is_bot === false);
people.command('start', (ctx) => void ctx.reply('What shall I look into?').catch(logError));
people.on('message:text', ({ chat, msg }) => answerTo(chat.id, msg));
people.callbackQuery('again', (ctx) => {
  const asked = ctx.msg?.reply_to_message;
  ctx.answerCallbackQuery(asked?.text ? {} : 'The question is gone. Please ask again.').catch(logError);
  if (asked?.text) answerTo(ctx.chat.id, asked);
});
people.callbackQuery(['good', 'bad'], (ctx) => {
  console.log(`Message ${ctx.msg?.message_id} was rated ${ctx.callbackQuery.data}.`);
  ctx.answerCallbackQuery('Thank you.').catch(logError);
});

onShutdown(() => bot.stop());
bot.catch(({ error }) => logError(error));
bot
  .start({
    allowed_updates: ['message', 'callback_query'],
    onStart: ({ username }) => console.log(`Running as @${username}.`),
  })
  .catch(exitWith);
