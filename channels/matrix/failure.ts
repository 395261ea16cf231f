import {
  HttpError,
  KnownFailure,
  leavesDoubt,
  networkFailure,
  type CallName,
  type Failure,
} from '../../lib/transport/index.js';

const UNSTATED_WAIT_MS = 5000;
const BAD_TOKEN = "The homeserver refused the bot's access token; check it, or log in again";
const REASONS: Readonly<Record<string, string>> = {
  M_FORBIDDEN: 'The bot may not do this in the room; check roomId, that the bot has joined, and its power level',
  M_UNKNOWN_TOKEN: BAD_TOKEN,
  M_MISSING_TOKEN: BAD_TOKEN,
  M_CONSENT_NOT_GIVEN: "The bot's account has yet to accept the homeserver's terms",
  M_UNRECOGNIZED: "The server does not know the request; check the client's baseUrl",
};

/** A reason never quotes the server's own words, which may hold a token. */
export function classify(error: unknown, call: CallName): Failure {
  if (error instanceof KnownFailure) return error.failure;
  if (!(error instanceof HttpError)) return networkFailure('The homeserver', error);

  const { status, body, retryAfterMs: ms = UNSTATED_WAIT_MS } = error;
  if (status === 429) return { kind: 'wait', ms, reason: "The homeserver limits the bot's messages." };
  if (leavesDoubt(status)) return { kind: 'unsure', reason: `The homeserver failed with status ${status}.` };
  if (status === 413) {
    return call === 'upload'
      ? { kind: 'badFile', reason: 'The file is larger than the homeserver allows.' }
      : { kind: 'tooLong', reason: 'The message is too long for Matrix.' };
  }
  // Synapse has no code for a relation that it refuses.
  if (status === 400 && /relation/i.test(String(body.error))) {
    return call === 'edit'
      ? { kind: 'gone', reason: 'The homeserver does not know the message to edit.' }
      : { kind: 'fatal', reason: 'The thread cannot start there; give the id of its first message as threadId.' };
  }
  const code = /^M_[A-Z_]+$/.exec(String(body.errcode))?.[0];
  const reason = REASONS[code ?? ''] ?? 'The homeserver refused the request';
  return { kind: 'fatal', reason: `${reason} (${code ?? `status ${status}`}).` };
}

/** The media repository knows no rooms, so its 403 is about the file. */
export function failToStore(error: unknown): never {
  if (!(error instanceof HttpError) || error.status !== 403) throw error;
  const reason =
    "The homeserver would not store the file; check the bot's upload quota, and the file types that it allows.";
  throw new KnownFailure({ kind: 'badFile', reason });
}
