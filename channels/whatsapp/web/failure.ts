import { KnownFailure, type Failure } from '../../../lib/transport/index.js';

/** WhatsApp names no time to wait, and may ban an account that keeps pressing. */
const WAIT_MS = 30_000;

const REFUSED: Readonly<Record<number, string>> = {
  401: 'The account is logged out; link the device again',
  403: 'The account may not write here; check that it is in the group, and is not banned',
  404: 'WhatsApp does not know the chat; check jid',
  406: 'WhatsApp does not accept the message for this chat; check jid',
};

/** Baileys' errors are `Boom`s. The server's code is their `data`, and Baileys' own is their `output.statusCode`. */
export function classify(error: unknown): Failure {
  if (error instanceof KnownFailure) return error.failure;
  const { data, output, message } = Object(error) as {
    data?: unknown;
    output?: { statusCode?: number };
    message?: string;
  };
  const code = typeof data === 'number' ? data : (output?.statusCode ?? NaN);
  if (code === 429) return { kind: 'wait', ms: WAIT_MS, reason: 'WhatsApp answered rate-overlimit.' };
  if (code === 428)
    return { kind: 'retry', reason: 'The socket is closed; pass a function that gives the newest one.' };
  if (message === 'Media upload failed on all hosts')
    return { kind: 'retry', reason: 'WhatsApp did not store the file.' };
  const refusal = REFUSED[code] ?? (code === 400 ? 'The message was refused; check any extra options' : undefined);
  if (refusal) return { kind: 'fatal', reason: `${refusal} (${code}).` };
  return { kind: 'unsure', reason: `WhatsApp Web gave no answer${Number.isNaN(code) ? '' : ` (${code})`}.` };
}
