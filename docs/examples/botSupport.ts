// What the example bots share. Copy it along with one of them.
import { once } from 'node:events';
import { defer } from 'rxjs';
import type { ObservableInput } from 'rxjs';
import { DeliveryError, sendReply } from 'rxjs-reply';
import type { ReplyInput, SendReplyOptions, SentReply, Transport } from 'rxjs-reply';

const REMEMBERED_EXCHANGES = 20;
const REMEMBERED_CONVERSATIONS = 1000;
/** A cancelled reply may take five seconds more, and Docker allows ten in all. */
const WRAP_UP_MS = 4000;

const secrets: string[] = [];

/** Reads a token from the environment, or ends the program. `logError` hides it from then on. */
export function secret(name: string, whereFrom: string): string {
  const value = process.env[name]?.trim();
  if (!value) exitWith(`Set ${name} in the environment. Get it from ${whereFrom}.`);
  secrets.push(value);
  return value;
}

/** Logs only the message: an SDK's error can also hold its request, with the token and the prompt. */
export function logError(error: unknown): void {
  const message = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
  console.error(secrets.reduce((text, value) => text.replaceAll(value, '[hidden]'), message));
}

export function exitWith(error: unknown): never {
  logError(error);
  process.exit(1);
}

const wrapUp = new AbortController();
const deadline = new AbortController();
const open = new Set<Promise<unknown>>();

type Source = ObservableInput<ReplyInput>;
/** A reply that failed has only `seen` here. */
type Outcome = Pick<SentReply, 'seen'> & Partial<SentReply>;

async function sendOrApologise(source: Source, chat: Transport, options: SendReplyOptions): Promise<Outcome> {
  const signal = options.signal ? AbortSignal.any([options.signal, wrapUp.signal]) : wrapUp.signal;
  const cancel = deadline.signal;
  try {
    const sent = await sendReply(source, chat, { ...options, signal, cancel });
    if (sent.stopped && wrapUp.signal.aborted) {
      const tally = `${sent.seen.length} of ${sent.markdown.length} characters delivered`;
      logError(`Shutdown cut a reply short in ${chat.conversation}: ${tally}.`);
    }
    return sent;
  } catch (error) {
    // The log is told what went wrong, and the reader only that something did.
    logError(error);
    await sendReply('Sorry, something went wrong. Please try again.', chat, { mode: 'final', cancel }).catch(logError);
    return { seen: error instanceof DeliveryError ? error.seen : '' };
  }
}

/** `sendReply`, with an apology for a failure and an orderly end at shutdown. It never rejects. */
export function reply(source: Source, chat: Transport, options: SendReplyOptions = {}): Promise<Outcome> {
  const sending = sendOrApologise(source, chat, options).finally(() => open.delete(sending));
  open.add(sending);
  return sending;
}

/** On SIGTERM or SIGINT, stops the models and sends what they wrote. After `wrapUpMs` it gives up the rest. */
export function onShutdown(stopReceiving: () => unknown, wrapUpMs = WRAP_UP_MS): void {
  async function shutDown(): Promise<void> {
    wrapUp.abort();
    setTimeout(() => deadline.abort(), wrapUpMs);
    await Promise.race([stopReceiving(), once(deadline.signal, 'abort')]).catch(logError);
    await Promise.all(open);
    process.exit(0);
  }
  for (const name of ['SIGTERM', 'SIGINT']) process.once(name, () => void shutDown());
}

export type Turn = { role: 'user' | 'assistant'; content: string };

/** The conversation that has been quiet the longest comes first. */
const histories = new Map<string | undefined, Turn[]>();

/** A `reply` to a question, from a model that is given what was asked and seen in this chat so far. */
export async function converse(
  question: string,
  chat: Transport,
  ask: (turns: Turn[]) => Source,
  options: SendReplyOptions,
): Promise<Outcome> {
  // The answer takes its place now, so that the order holds whichever reply ends first.
  const answer: Turn = { role: 'assistant', content: '' };
  const earlier = histories.get(chat.conversation)?.slice(-2 * REMEMBERED_EXCHANGES) ?? [];
  const turns: Turn[] = [...earlier, { role: 'user', content: question }];
  histories.delete(chat.conversation);
  histories.set(chat.conversation, [...turns, answer]);
  if (histories.size > REMEMBERED_CONVERSATIONS) histories.delete(histories.keys().next().value);

  // With `overlap`, this runs only once the earlier replies have settled.
  const source = defer(() => ask(turns.filter(({ content }) => content !== '')));
  const outcome = await reply(source, chat, options);
  answer.content = outcome.seen;
  return outcome;
}
