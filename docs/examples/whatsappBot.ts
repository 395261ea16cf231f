// A webhook for WhatsApp's Cloud API. It answers in short bubbles, with a pause between them.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { createServer } from 'node:http';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import OpenAI from 'openai';
import { distinct, interval, mergeMap, Subject } from 'rxjs';
import { fromOpenAI } from 'rxjs-reply';
import { whatsappTransport } from 'rxjs-reply/whatsapp';
import { converse, exitWith, logError, onShutdown, secret } from './botSupport.js';
import type { Turn } from './botSupport.js';

const MODEL = 'gpt-5.4-mini';
const LARGEST_WEBHOOK_BYTES = 3 * 1024 * 1024;
const FORGET_IDS_EVERY_MS = 24 * 60 * 60_000;

const accessToken = secret('WHATSAPP_ACCESS_TOKEN', 'your app at developers.facebook.com');
const appSecret = secret('WHATSAPP_APP_SECRET', 'the basic settings of that app');
const verifyToken = secret('WHATSAPP_VERIFY_TOKEN', 'the webhook settings of that app, where you choose it');
const openai = new OpenAI({ apiKey: secret('OPENAI_API_KEY', 'platform.openai.com') });

type Incoming = { id: string; text?: { body: string } } & ({ from: string } | { from_user_id: string });
type Change = { value: { metadata: { phone_number_id: string }; messages?: Incoming[] } };
type Question = { phoneNumberId: string; to: string; replyTo: string; content: string };

const askModel = (messages: Turn[]) =>
  fromOpenAI((signal) => openai.chat.completions.create({ model: MODEL, messages, stream: true }, { signal }));

function answer({ content, ...address }: Question): Promise<unknown> {
  const chat = whatsappTransport({ ...address, accessToken, apiRoot: process.env.WHATSAPP_API_ROOT });
  return converse(content, chat, askModel, {
    // People write in bursts here. The newest message is answered, with the earlier ones in its prompt.
    overlap: 'interrupt',
    mode: 'blocks',
    blocks: { minChars: 200, maxChars: 700 },
    coalesce: { minChars: 200, maxChars: 400 },
    humanDelay: { mode: 'natural' },
  });
}

const questions = new Subject<Question>();
questions
  .pipe(
    // Meta may deliver a webhook more than once.
    distinct(({ replyTo }) => replyTo, interval(FORGET_IDS_EVERY_MS)),
    mergeMap(answer),
  )
  .subscribe({ error: exitWith });

/** What people wrote. The bot's own messages come back as `statuses`, which this leaves out. */
function questionsIn({ entry }: { entry: { changes: Change[] }[] }): Question[] {
  return entry
    .flatMap(({ changes }) => changes)
    .flatMap(({ value: { metadata, messages = [] } }) =>
      messages.flatMap((message) => {
        if (!message.text) return [];
        const to = 'from' in message ? message.from : message.from_user_id;
        return { phoneNumberId: metadata.phone_number_id, to, replyTo: message.id, content: message.text.body };
      }),
    );
}

function isSameSecret(given: unknown, expected: string): boolean {
  const [a, b] = [Buffer.from(String(given)), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Meta calls this once, when you register the webhook. */
function confirm({ url = '' }: IncomingMessage, response: ServerResponse): ServerResponse {
  const query = new URLSearchParams(url.split('?')[1]);
  if (!isSameSecret(query.get('hub.verify_token'), verifyToken)) return response.writeHead(403).end();
  return response.writeHead(200, { 'content-type': 'text/plain' }).end(query.get('hub.challenge'));
}

async function receive(request: IncomingMessage, response: ServerResponse): Promise<ServerResponse> {
  // Anyone can call this, and the body is held in memory before it can be checked. No stated length is refused too.
  if (!(Number(request.headers['content-length']) <= LARGEST_WEBHOOK_BYTES)) return response.writeHead(413).end();
  // The signature covers the bytes as sent, so check it before parsing.
  const body = await buffer(request);
  const signature = `sha256=${createHmac('sha256', appSecret).update(body).digest('hex')}`;
  if (!isSameSecret(request.headers['x-hub-signature-256'], signature)) return response.writeHead(401).end();

  // Answer at once, or Meta sends the webhook again.
  response.end();
  for (const question of questionsIn(JSON.parse(body.toString()))) questions.next(question);
  return response;
}

export const server = createServer((request, response) => {
  if (request.method === 'GET') confirm(request, response);
  else receive(request, response).catch(logError);
});

onShutdown(() => server.close());

// Meta calls only HTTPS addresses, so put a proxy or a tunnel in front.
const { HOST = '127.0.0.1', PORT = '3000' } = process.env;
server.on('error', exitWith).listen(Number(PORT), HOST, () => console.log(`Listening on ${HOST}:${PORT}.`));
