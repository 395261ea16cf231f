// The page's limits, not the library's: every step of a reply is kept and drawn.
import type { Plan } from 'rxjs-reply';
import type { ChatView } from 'rxjs-reply/testing';
import { FieldError, REPLY_FIELD } from './problems.js';
import type { FormSettings } from './settings.js';

const MOST_CHARS = 30_000;
const MOST_MESSAGES = 300;

export function checkReply(reply: string): void {
  if (reply.trim() === '') throw new FieldError(REPLY_FIELD, 'The reply is empty. Paste one, or pick a sample.');
  if (reply.length > MOST_CHARS) {
    const message = `The reply has ${reply.length} characters, and this page plays ${MOST_CHARS}. Shorten it.`;
    throw new FieldError(REPLY_FIELD, message);
  }
}

/** The field at fault is the one that would make the most messages alone. */
export function checkCount({ messages }: ChatView, { reply }: FormSettings, { mode, chunk, coalesce }: Plan): void {
  if (messages.length <= MOST_MESSAGES) return;
  const [, label] = (
    [
      [reply.length / chunk.textChunkLimit, 'Message limit'],
      [reply.split('\n').length / chunk.maxLinesPerMessage, 'Line limit'],
      [mode === 'blocks' ? reply.length / Math.max(1, coalesce.minChars) : 0, 'Shortest merge'],
    ] as [number, string][]
  ).reduce((most, next) => (next[0] > most[0] ? next : most));
  throw new FieldError(label, `${label} makes over ${MOST_MESSAGES} messages, too many to draw. Raise it.`);
}
