// One process of a Telegram bot. It answers its chats at a word from the test, reports its notes and must then exit by
// itself, so a leftover timer or an unhandled rejection fails the test.
import { once } from 'node:events';
import { redisBudget } from '../../lib/delivery/redis/index.js';
import { sendReply } from '../../operators/sendReply.js';
import { subject } from '../fakes/telegram.js';
import { CLIENTS } from './clients.js';
import type { ClientName } from './clients.js';

export interface Job {
  readonly url: string;
  readonly replies: [chat: number, text: string][];
  readonly redis: { readonly port: number; readonly client: ClientName; readonly timeoutMs?: number } | undefined;
}

const { url, replies, redis }: Job = JSON.parse(process.argv[2]!);
const connection = redis && (await CLIENTS[redis.client](redis.port));
const budget = connection && redisBudget(connection.client, { timeoutMs: redis.timeoutMs });
const chatOf = subject.connect({ url });
const notes = new Set<string>();

process.send!('ready');
await once(process, 'message');
await Promise.all(
  replies.map(([chat, text]) =>
    sendReply(text, chatOf('private', chat), {
      mode: 'final',
      chunk: { chunkMode: 'newline' },
      typing: false,
      budget,
      onNote: ({ code }) => notes.add(code),
    }),
  ),
);
connection?.close();
process.send!([...notes], () => process.disconnect());
