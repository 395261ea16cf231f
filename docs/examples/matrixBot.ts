// A matrix-js-sdk bot that answers mentions, in a thread. Join its account to the rooms first.
import { createClient, RoomEvent } from 'matrix-js-sdk';
import type { MatrixEvent } from 'matrix-js-sdk';
import OpenAI from 'openai';
import { fromOpenAI } from 'rxjs-reply';
import { matrixTransport } from 'rxjs-reply/matrix';
import { converse, exitWith, logError, onShutdown, secret } from './botSupport.js';
import type { Turn } from './botSupport.js';

const MODEL = 'gpt-5.4-mini';

const accessToken = secret('MATRIX_ACCESS_TOKEN', "a login to the bot's account");
const baseUrl = process.env['MATRIX_URL'] ?? exitWith("Set MATRIX_URL to the homeserver's address.");
const openai = new OpenAI({ apiKey: secret('OPENAI_API_KEY', 'platform.openai.com') });

const { user_id: userId } = await createClient({ baseUrl, accessToken }).whoami().catch(exitWith);
const client = createClient({ baseUrl, accessToken, userId });

const askModel = (messages: Turn[]): ReturnType<typeof fromOpenAI> =>
  fromOpenAI((signal) => openai.chat.completions.create({ model: MODEL, messages, stream: true }, { signal }));

async function answer(event: MatrixEvent): Promise<void> {
  const { msgtype, body, 'm.mentions': mentions } = event.getContent();
  const roomId = event.getRoomId();
  const isQuestion = msgtype === 'm.text' && typeof body === 'string' && !event.isRelation('m.replace');
  if (!roomId || !isQuestion || event.getSender() === userId || !mentions?.user_ids?.includes(userId)) return;

  const replyTo = event.getId();
  const chat = matrixTransport(client, { roomId, replyTo, threadId: event.threadRootId ?? replyTo });
  await converse(body, chat, askModel, { overlap: 'wait' });
}

client.on(RoomEvent.Timeline, (event, _room, _atStart, _removed, { liveEvent }) => {
  // The first sync brings the rooms' history, which needs no answer.
  if (liveEvent && client.isInitialSyncComplete()) answer(event).catch(logError);
});

onShutdown(() => client.removeAllListeners(RoomEvent.Timeline));
await client.startClient().catch(exitWith);
console.log(`Running as ${userId}.`);
