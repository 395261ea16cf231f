// One process of a bot that answers whatever the test asks. The test is its chat too, and so sees every process's
// messages in one order. Once the test disconnects, it must exit by itself.
import { setMaxListeners } from 'node:events';
import { concat, interval, lastValueFrom, map, NEVER, take } from 'rxjs';
import { redisTurns } from '../../lib/delivery/redis/index.js';
import { defineChannel, deliver } from '../../index.js';
import { CLIENTS, type ClientName } from './clients.js';

export interface Question {
  readonly chat: string;
  /** Its messages are `name 1`, `name 2` and so on. */
  readonly name: string;
  readonly messages: number;
  readonly overlap: 'allow' | 'wait' | 'interrupt';
  /** The model then falls silent, and the reply keeps its turn. */
  readonly hangs?: boolean;
  readonly withoutTurns?: boolean;
}

export interface Ending {
  readonly stoppedBy?: string | undefined;
  readonly notes: string[];
}

const MESSAGE_EVERY_MS = 100;

const [port, client] = process.argv.slice(2);
const connection = await CLIENTS[client as ClientName](Number(port));
const turns = redisTurns(connection.client);
const channel = defineChannel({ id: 'test', textChunkLimit: 100 });
const shutDown = new AbortController();
const arrivals = new Map<string, () => void>();

async function answer({ chat, name, messages, overlap, hangs, withoutTurns }: Question) {
  const notes: string[] = [];
  const send = ({ text }: { text: string }) =>
    new Promise<string>((resolve) => {
      arrivals.set(text, () => resolve(text));
      process.send!({ chat, text });
    });
  const model = interval(MESSAGE_EVERY_MS).pipe(
    take(messages),
    map((index) => ({ type: 'message' as const, text: `${name} ${index + 1}` })),
  );
  let stoppedBy: string | undefined;
  const delivery = deliver(
    { channel, chat: 'private', conversation: chat, send },
    {
      overlap,
      turns: withoutTurns ? undefined : turns,
      cancel: shutDown.signal,
      onNote: ({ code }) => notes.push(code),
      onEvent: (event) => event.type === 'settled' && (stoppedBy = event.stoppedBy),
    },
  );
  await lastValueFrom((hangs ? concat(model, NEVER) : model).pipe(delivery), { defaultValue: undefined });
  if (process.connected) process.send!({ name, ending: { stoppedBy, notes } satisfies Ending });
}

setMaxListeners(0, shutDown.signal);
process.on('message', (word: Question | string) =>
  typeof word === 'string' ? arrivals.get(word)!() : void answer(word),
);
process.on('disconnect', () => {
  shutDown.abort();
  connection.close();
});
process.send!('ready');
