// A coding agent on Telegram: a checklist, approval for each change, and at the end the diff and new screenshots.
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createOpenAI } from '@ai-sdk/openai';
import { stepCountIs, streamText, tool, type ModelMessage, type ToolApprovalResponse } from 'ai';
import { Bot } from 'grammy';
import { fromAiSdk, type AskApproval, type ReplyInput } from 'rxjs-reply';
import { telegramTransport } from 'rxjs-reply/telegram';
import { z } from 'zod';
import { exitWith, logError, onShutdown, reply, secret } from './botSupport.js';

const MODEL = 'gpt-5.4-mini';
const bot = new Bot(secret('TELEGRAM_BOT_TOKEN', '@BotFather'));
const model = createOpenAI({ apiKey: secret('OPENAI_API_KEY', 'platform.openai.com') })(MODEL);
// The agent runs code on this machine, so it serves one person.
const owner = Number(process.env['TELEGRAM_OWNER_ID']) || exitWith("Set TELEGRAM_OWNER_ID to your account's id.");
const cwd = process.env['PROJECT_DIR'] ?? exitWith('Set PROJECT_DIR to the Git repository to work in.');
const chat = telegramTransport(bot.api, { chatId: owner });

/** Runs a program in the project, without the bot's tokens. It rejects if the program fails. */
async function run(program: string, args: string[], stdin = ''): Promise<string> {
  const running = promisify(execFile)(program, args, { cwd, env: { PATH: process.env['PATH'] } });
  running.child.stdin?.on('error', () => {}).end(stdin);
  return (await running).stdout;
}

const tools = {
  search: tool({
    inputSchema: z.object({ text: z.string() }),
    execute: ({ text }) => run('git', ['grep', '-nF', '-C20', '-e', text]),
  }),
  applyPatch: tool({
    inputSchema: z.object({ patch: z.string() }),
    needsApproval: true,
    execute: ({ patch }) => run('git', ['apply'], patch),
  }),
  runTests: tool({
    inputSchema: z.object({}),
    async *execute() {
      yield { progress: 'npm test' };
      yield { output: await run('npm', ['test']) };
    },
  }),
};

/** The fence is longer than any run of backticks in the patch, so no part of that can pass for Markdown. */
function fenced(patch: string): string {
  const fence = (patch.match(/`+/g) ?? []).reduce((most, run) => (run.length < most.length ? most : `${run}\``), '```');
  return `${fence}diff\n${patch.trimEnd()}\n${fence}`;
}

const approval: AskApproval = ({ id, input }) => ({
  text: `Apply this patch?\n\n${fenced(Object(input).patch)}`,
  buttons: ['Yes', 'No'].map((label) => ({ label, data: `${label}:${id}` })),
});

async function* changes(): AsyncGenerator<ReplyInput> {
  const diff = await run('git', ['diff']);
  if (diff) yield fenced(diff);
  const screenshots = await run('git', ['ls-files', '-moz', '--exclude-standard', '*.png']);
  for (const name of screenshots.split('\0').filter(Boolean))
    yield { type: 'file', file: { name, mediaType: 'image/png', data: await readFile(join(cwd, name)) } };
}

/** The history up to the last turn that finished, and the turn that waits for answers. A new request drops that one. */
let history: ModelMessage[] = [];
let paused: { messages: ModelMessage[]; open: Set<string>; answers: ToolApprovalResponse[] } | undefined;

async function takeTurn(messagesNow: () => ModelMessage[]): Promise<void> {
  let messages: ModelMessage[] = [];
  const source = fromAiSdk((abortSignal) => {
    [messages, paused] = [messagesNow(), undefined];
    const onFinish = ({ response }: { response: { messages: ModelMessage[] } }) =>
      void messages.push(...response.messages);
    return streamText({ model, messages, tools, abortSignal, stopWhen: stepCountIs(20), onFinish, onError() {} });
  });
  const { finish, approvals = [] } = await reply(source, chat, {
    overlap: 'wait',
    draft: { status: 'steps' },
    approval,
  });
  if (finish === 'paused') paused = { messages, open: new Set(approvals.map(({ id }) => id)), answers: [] };
  if (finish !== 'complete') return;
  history = messages;
  await reply(changes(), chat, { mode: 'final', longCode: 'file' });
}

// No handler awaits a turn: grammY handles one update at a time.
const fromOwner = bot.chatType('private').filter((ctx) => ctx.from?.id === owner);
fromOwner.on('message:text', ({ msg }) => void takeTurn(() => [...history, { role: 'user', content: msg.text }]));
fromOwner.callbackQuery(/^(Yes|No):(.+)$/, (ctx) => {
  const [turn, approved, approvalId = ''] = [paused, ctx.match[1] === 'Yes', ctx.match[2]];
  const isOpen = turn?.open.delete(approvalId); // A second click finds nothing, so no patch is applied twice.
  ctx.answerCallbackQuery(isOpen ? {} : 'This question is not open.').catch(logError);
  if (!turn || !isOpen) return;
  turn.answers.push({ type: 'tool-approval-response', approvalId, approved });
  void reply(approved ? '✅ Approved' : '🚫 Denied', chat, { mode: 'final', replace: [String(ctx.msg?.message_id)] });
  if (turn.open.size === 0) void takeTurn(() => [...turn.messages, { role: 'tool', content: turn.answers }]);
});

onShutdown(() => bot.stop());
bot.catch(({ error }) => logError(error));
bot.start({ allowed_updates: ['message', 'callback_query'] }).catch(exitWith);
