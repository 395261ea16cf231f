// A Telegram bot that follows the manual's recipe. It answers once if it is told to, and shuts down on SIGTERM.
import { once } from 'node:events';
import { DeliveryError, sendReply } from 'rxjs-reply';
import { sendLater } from '../../docs/examples/sendLater.js';
import { subject } from '../fakes/telegram.js';
import { HOST } from './clients.js';

const { url, port, answers } = JSON.parse(process.argv[2]!);
const connect = subject.connect({ url });
const chatOf = (chatId: number) => connect('private', chatId);
const later = sendLater({ host: HOST, port }, chatOf, 2000);
const deadline = new AbortController();
const stopped = once(process, 'SIGTERM').then(() => deadline.abort());

if (answers) {
  const data = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const file = { type: 'file', file: { name: 'bytes.bin', mediaType: 'application/octet-stream', data } } as const;
  const source = ['First.\n\nSecond, in **bold**.', file, 'Last.'];
  const options = { mode: 'final', chunk: { chunkMode: 'newline' }, cancel: deadline.signal } as const;
  const { undelivered } = await sendReply(source, chatOf(0), options).catch((error: unknown) => {
    if (error instanceof DeliveryError) return error;
    throw error;
  });
  await later.add(0, undelivered);
}
await stopped;
await later.close();
