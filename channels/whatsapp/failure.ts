import {
  beforePosting,
  HttpError,
  KnownFailure,
  leavesDoubt,
  networkFailure,
  type CallName,
  type Failure,
} from '../../lib/transport/index.js';
import type { CloudApiAnswer } from './cloudApi.js';
import { NotStored } from './media.js';

const PAIR_LIMIT = 131056;

/** Meta does not say how long to wait. These are long enough for `deliver`'s waits to outlast each limit. */
const WAITS_MS = new Map([
  [PAIR_LIMIT, 16_000],
  [130429, 2000], // the number's throughput
  [131057, 10_000], // the number is being upgraded, for up to a minute
  [4, 180_000], // the app's hourly calls
  [80007, 180_000], // the account's hourly calls
]);
const UNSTATED_WAIT_MS = 5000;

/** Faults on Meta's side, which may come with a 4xx status. */
const TEMPORARY = new Set([1, 2, 131000, 131016, 133004]);

const NEW_TOKEN = 'Get a new accessToken.';
const PERMISSION = 'Give the token the whatsapp_business_messaging permission.';
const CHECK_NUMBER = 'Check phoneNumberId, and that the number is registered.';
const REMEDIES = new Map([
  [0, NEW_TOKEN],
  [190, NEW_TOKEN],
  [3, PERMISSION],
  [10, PERMISSION],
  [200, PERMISSION],
  [33, CHECK_NUMBER],
  [133010, CHECK_NUMBER],
  [368, 'The account is restricted: see WhatsApp Manager.'],
  [131026, 'The reader may not be on WhatsApp, or may have blocked the business.'],
  [131030, "Add the reader to the test number's list of recipients."],
  [131047, 'The reader last wrote over 24 hours ago, so only a template can reach them.'],
  [131048, "Check the number's quality rating in WhatsApp Manager."],
]);

const TOO_LONG = /body\W* must be at most/i;
/** An invalid parameter, in two forms, and media that Meta could not take. */
const BAD_FILE = new Set([100, 131009, 131053]);

export function classify(error: unknown, call: CallName, pairKey: string, accessToken: string): Failure {
  if (error instanceof KnownFailure) return error.failure;
  if (error instanceof NotStored) return beforePosting(classify(error.cause, call, pairKey, accessToken));
  if (!(error instanceof HttpError)) return networkFailure('WhatsApp', error);
  const { status, retryAfterMs } = error;
  const { code = NaN, ...words } = (error.body as CloudApiAnswer).error ?? {};
  // Meta repeats a malformed token in its message.
  const message = [words.message, words.error_data?.details]
    .filter(Boolean)
    .join(': ')
    .replaceAll(accessToken, '<token>');
  const reason = `WhatsApp answered ${Number.isNaN(code) ? `HTTP ${status}` : code}${message && ` (${message})`}.`;

  const remedy = REMEDIES.get(code);
  if (remedy) return { kind: 'fatal', reason: `${reason} ${remedy}` };
  const waitMs = WAITS_MS.get(code) ?? (status === 429 ? UNSTATED_WAIT_MS : undefined);
  if (waitMs)
    return { kind: 'wait', ms: retryAfterMs || waitMs, keys: code === PAIR_LIMIT ? [pairKey] : undefined, reason };
  if (TEMPORARY.has(code) || leavesDoubt(status)) return { kind: 'unsure', reason };
  if (call === 'upload' && (BAD_FILE.has(code) || status === 413)) return { kind: 'badFile', reason };
  return { kind: TOO_LONG.test(message) ? 'tooLong' : 'fatal', reason };
}
