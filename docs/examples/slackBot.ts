// A Bolt app in Socket Mode. It answers mentions and direct messages in a thread, with that thread as its memory.
import { GoogleGenAI } from '@google/genai';
import type { Content } from '@google/genai';
import { App } from '@slack/bolt';
import type { types } from '@slack/bolt';
import { fromGoogle } from 'rxjs-reply';
import { slackTransport } from 'rxjs-reply/slack';
import { exitWith, logError, onShutdown, reply, secret } from './botSupport.js';

const MODEL = 'gemini-flash-latest';

const token = secret('SLACK_BOT_TOKEN', '"OAuth & Permissions" at api.slack.com/apps');
const appToken = secret('SLACK_APP_TOKEN', '"Basic Information" at api.slack.com/apps');
const google = new GoogleGenAI({ apiKey: secret('GEMINI_API_KEY', 'aistudio.google.com') });
const app = new App({ token, appToken, socketMode: true, deferInitialization: true });

type Question = types.AppMentionEvent | types.GenericMessageEvent;

/** The thread up to the question, with any answer that the question had to wait for. Of a very long one, Slack's first page. */
async function conversation(question: Question, me: string | undefined): Promise<Content[]> {
  const { channel, thread_ts, ts } = question;
  const thread = thread_ts ? await app.client.conversations.replies({ channel, ts: thread_ts }) : undefined;
  const earlier = thread?.messages?.filter((message) => message.user === me || (message.ts && message.ts < ts)) ?? [];
  return [...earlier, question]
    .filter(({ text, user, bot_id }) => text && (user === me || !bot_id))
    .map(({ text = '', user }) => ({ role: user === me ? 'model' : 'user', parts: [{ text }] }));
}

async function answer(question: Question, me: string | undefined): Promise<void> {
  if (question.bot_id || !question.text) return;
  const chat = slackTransport(app.client, { channel: question.channel, threadTs: question.thread_ts ?? question.ts });
  const source = fromGoogle(async (abortSignal) =>
    google.models.generateContentStream({
      model: MODEL,
      contents: await conversation(question, me),
      config: { abortSignal, systemInstruction: `You are <@${me}>, an assistant in a Slack thread.` },
    }),
  );
  // The source is opened, and so the thread is read, only once the earlier replies in it have settled.
  await reply(source, chat, { overlap: 'wait' });
}

// Bolt acknowledges an event before its listeners run, and runs events side by side, so these may wait.
app.event('app_mention', ({ event, context }) => answer(event, context.botUserId));

app.message(async ({ message, context }) => {
  // A subtype marks an edit, a deletion or the like. The bot's own edits come back as such.
  if (message.subtype === undefined && message.channel_type === 'im') await answer(message, context.botUserId);
});

onShutdown(() => app.stop());
app.error(async (error) => logError(error));
await app.init().catch(exitWith);
await app.start().catch(exitWith);
console.log('Running.');
