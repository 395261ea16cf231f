// What the example bots share. Copy it along with one of them.
import { sendReply } from 'rxjs-reply';
import type { Transport } from 'rxjs-reply';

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

/** Tells the log what went wrong, and the reader only that something did. It never rejects. */
export async function apologise(chat: Transport, error: unknown): Promise<void> {
  logError(error);
  await sendReply('Sorry, something went wrong. Please try again.', chat, { mode: 'final' }).catch(logError);
}
