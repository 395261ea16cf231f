// A channel and a transport for IRC, on a connected client of irc-framework.
import type { EventEmitter } from 'node:events';
import { filter, first, fromEvent, map, merge, Observable } from 'rxjs';
import { around, byteLength, defineChannel, marksWriter, renderWith } from 'rxjs-reply/channel';
import { KnownFailure, matching, type Failure, type Transport } from 'rxjs-reply/transport';

/**
 * A line may have 512 bytes as the server relays it, with the sender's name and host and the target in front. The writer
 * has already removed the model's control characters, so only these styles are sent, and no CTCP request.
 */
export const irc = defineChannel({
  id: 'irc',
  textChunkLimit: 340,
  platformLimit: 340,
  maxLinesPerMessage: 1,
  tables: 'bullets',
  livePreview: false,
  render: renderWith(
    marksWriter({
      styles: { bold: around('\x02'), italic: around('\x1d'), strike: around('\x1e') },
      quote: 'nested',
      bullets: ['•', '◦'],
    }),
  ),
  measure: ({ text }) => byteLength(text),
  unit: 'byte',
});

/** As much of irc-framework's `Client` as is needed. */
export interface IrcClient extends EventEmitter {
  readonly connected: boolean;
  readonly options: { readonly host: string };
  raw(line: string): void;
}

interface IrcError {
  readonly error: string;
  readonly channel?: string;
  readonly nick?: string;
}

function fail(failure: Failure): never {
  throw new KnownFailure(failure);
}

/** `target` is a channel that the bot has joined, or a nick. */
export function ircTransport(client: IrcClient, target: string): Transport {
  matching('target', target, /^[^\s\p{Cc},:]{1,50}$/u, 'one channel or nick');
  const server = `irc:${client.options.host}`;

  const refused = (fromEvent(client, 'irc error') as Observable<IrcError>).pipe(
    filter(({ channel, nick }) => (channel ?? nick)?.toLowerCase() === target.toLowerCase()),
    map(({ error }) => fail({ kind: 'fatal', reason: `The server answered ${error}; check the target, and join it.` })),
  );
  const closed = fromEvent(client, 'socket close').pipe(
    map(() => fail({ kind: 'unsure', reason: 'The connection closed before the server answered.' })),
  );

  return {
    channel: irc,
    chat: /^[#&+!]/.test(target) ? 'group' : 'private',
    conversation: `${server}:${target.toLowerCase()}`,
    // IRC confirms no message. But a server takes lines in order, so its answer to a ping follows any refusal.
    send: ({ text }, { nonce }) =>
      new Observable<{ id: string }>((subscriber) => {
        if (!client.connected) fail({ kind: 'retry', reason: 'The client is not connected.' });
        const answered = (fromEvent(client, 'pong') as Observable<{ message: string }>).pipe(
          filter(({ message }) => message === nonce),
          map(() => ({ id: nonce })),
        );
        merge(answered, refused, closed).pipe(first()).subscribe(subscriber);
        // A line break would begin a new command. The channel writes none, but a bot's own message may have one.
        client.raw(`PRIVMSG ${target} :${text.replace(/[\r\n\0]+/g, ' ')}`);
        client.raw(`PING ${nonce}`);
      }),
    // Servers slow down or drop a client that sends much faster than this.
    rates: () => [{ key: server, calls: 1, perMs: 2000, burst: 4 }],
    classify: (error) => (error instanceof KnownFailure ? error.failure : { kind: 'fatal' }),
  };
}
