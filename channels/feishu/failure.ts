import { beforePosting, KnownFailure, leavesDoubt, networkFailure, type Failure } from '../../lib/transport/index.js';

type KnownCodes = readonly [kind: Failure['kind'], advice: string, ...codes: number[]];

/** The message service's limits, which are reported to count by the minute too. */
const SERVICE_LIMITS = [11232, 11233, 11247];

const DATA_LEAK = 230028;

const KNOWN_CODES: readonly KnownCodes[] = [
  ['wait', 'its rate limit was reached', 230020, 99991400, ...SERVICE_LIMITS],
  ['gone', 'the message was recalled or deleted', 230011, 230110, 231003],
  ['gone', 'the card or its stream has expired', 200740, 200750, 200850, 230031, 300309],
  ['tooLong', 'the card is too large; lower textChunkLimit', 200860, 230025],
  ['badMarkup', 'it cannot show this card', 200220, 200570, 230099],
  ['badFile', 'the file is empty, or over 30 MB (10 MB as a picture)', 234006, 234010],
  ['badFile', 'it cannot show this image as a picture', 234011, 234039],
  ['unsure', 'the message is still being sent', 230049],
  ['retry', 'it is busy for now', 200810, 232096],
  ['fatal', "the app's credentials are wrong; check the client's appId, appSecret and domain", 10003, 10014],
  ['fatal', 'the token is missing or has expired; use the client of a custom app', 99991661, 99991663],
  [
    'fatal',
    'the app needs im:message:send_as_bot, cardkit:card:write for streams, im:resource for files and im:message.reactions:write_only for typing',
    230027,
    99991672,
  ],
  ['fatal', 'the app has no bot; add that feature and publish the app', 230006, 234007],
  ['fatal', 'the bot is not in the chat; add it', 230002],
  ['fatal', "the user is outside the app's availability; widen it", 230013],
  ['fatal', 'the chat does not exist; check chatId', 230034, 232009],
  ['fatal', 'the bot is muted or blocked here', 230018, 230035, 230053],
  ['fatal', 'there can be no such thread; check threadRoot', 230019, 230071],
  ['fatal', "the organisation's content rules refuse this text", 230022, DATA_LEAK],
];

/** Most of Feishu's limits are by the second. */
const UNSTATED_WAIT_MS = 1000;
/** Long enough for `deliver`'s waits to outlast a minute. */
const SERVICE_WAIT_MS = 5000;

interface Answer {
  readonly status: number;
  readonly data?: { readonly code?: unknown } | undefined;
  readonly headers?: Readonly<Record<string, unknown>>;
}

/** The code decides, whatever the status. The answer's own words are left out, as they may quote the request. */
export function readRefusal({ status, data, headers }: Answer): Failure {
  const code = typeof data?.code === 'number' ? data.code : undefined;
  const [kind, advice] = KNOWN_CODES.find(([, , ...codes]) => code && codes.includes(code)) ?? [];
  const reason = code
    ? `Feishu answered ${code}: ${advice ?? 'see the error codes at https://open.feishu.cn/document'}.`
    : `Feishu gave no readable answer (HTTP ${status}). Check the client's domain and proxy.`;
  if (kind === 'wait' || status === 429) {
    const seconds = Number(headers?.['x-ogw-ratelimit-reset'] ?? headers?.['retry-after']);
    const unstatedMs = code && SERVICE_LIMITS.includes(code) ? SERVICE_WAIT_MS : UNSTATED_WAIT_MS;
    return { kind: 'wait', ms: seconds > 0 ? seconds * 1000 : unstatedMs, reason };
  }
  const mayHaveWorked = leavesDoubt(status) || (status === 200 && !code);
  return { kind: kind ?? (mayHaveWorked ? 'unsure' : 'fatal'), reason };
}

/** Whether the organisation's rules against leaks refused the text, as they do for an e-mail address or a phone number. */
export const holdsContacts = (error: unknown): boolean => classify(error).reason?.includes(` ${DATA_LEAK}:`) === true;

export function classify(error: unknown): Failure {
  if (error instanceof KnownFailure) return error.failure;
  const { response, message = '' }: { response?: Answer; message?: string } = Object(error);
  if (response) return readRefusal(response);
  // Of a refused request for a token, the SDK keeps only this sentence.
  const code = /^failed to get \w+, code: (\d+)/.exec(message)?.[1];
  return code ? readRefusal({ status: 200, data: { code: Number(code) } }) : networkFailure('Feishu', error);
}

/** For a step that shows nothing in the chat, whether or not it got through. */
export function failBeforePosting(error: unknown): never {
  throw new KnownFailure(beforePosting(classify(error)));
}
