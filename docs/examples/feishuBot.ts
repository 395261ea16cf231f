// A Feishu bot on a long connection. It answers direct messages, and mentions in groups, with streaming cards.
import { Client, Domain, EventDispatcher, WSClient } from '@larksuiteoapi/node-sdk';
import OpenAI from 'openai';
import { fromOpenAI } from 'rxjs-reply';
import { feishuTransport } from 'rxjs-reply/feishu';
import { converse, exitWith, logError, onShutdown, secret } from './botSupport.js';
import type { Turn } from './botSupport.js';

const MODEL = 'gpt-5.4-mini';
const CONSOLE = '"Credentials & Basic Info" at open.feishu.cn/app';

const ignore = (): void => {};
const app = {
  appId: secret('FEISHU_APP_ID', CONSOLE),
  appSecret: secret('FEISHU_APP_SECRET', CONSOLE),
  // For Lark, set it to https://open.larksuite.com.
  domain: process.env['FEISHU_DOMAIN'] ?? Domain.Feishu,
  // The SDK's own logger prints a failed request whole, with the secret.
  logger: { error: logError, warn: logError, info: ignore, debug: ignore, trace: ignore },
};
const openai = new OpenAI({ apiKey: secret('OPENAI_API_KEY', 'platform.openai.com') });
const client = new Client(app);
const connection = new WSClient(app);

const askModel = (messages: Turn[]): ReturnType<typeof fromOpenAI> =>
  fromOpenAI((signal) => openai.chat.completions.create({ model: MODEL, messages, stream: true }, { signal }));

// With the scopes im:message.p2p_msg:readonly and im:message.group_at_msg:readonly, only what is meant for the bot comes.
const eventDispatcher = new EventDispatcher({ logger: app.logger }).register({
  'im.message.receive_v1'({ message, sender }) {
    if (sender.sender_type !== 'user' || message.message_type !== 'text') return;
    const { text }: { text: string } = JSON.parse(message.content);
    const question = text.replace(/@_user_\d+/g, '').trim();
    if (!question) return;
    const isPrivate = message.chat_type === 'p2p';
    const chat = feishuTransport(client, {
      chatId: message.chat_id,
      chat: isPrivate ? 'private' : 'group',
      replyTo: message.message_id,
      threadRoot: message.thread_id ? message.root_id || message.message_id : undefined,
    });
    // Not awaited: Feishu sends an event again unless its handler ends within three seconds.
    void converse(question, chat, askModel, { overlap: isPrivate ? 'interrupt' : 'wait' });
  },
});

onShutdown(() => connection.close());
await connection.start({ eventDispatcher }).catch(exitWith);
console.log('Running.');
