const PROVIDER_KEY = String.raw`\b(?:[gx]?sk[-_]|xai-|AIza|ya29\.|eyJ)[\w.*-]{8,}`;
const BOT_TOKEN = String.raw`\d{5,}:[\w-]{20,}|\bx(?:ox[a-z]|app)-[\w-]{8,}|\bEAA\w{20,}|[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}`;
const LABELLED = String.raw`(?<=\bBearer |\b(?:(?:api[-_]?)?key|(?:access[-_]?)?token)=)[\w.~+/=-]{8,}`;
const SECRET = new RegExp(`${PROVIDER_KEY}|${BOT_TOKEN}|${LABELLED}`, 'gi');

/** Hides what looks like a key or token. Servers quote the credentials that they refuse, and clients their addresses. */
export const redact = (message: string): string => message.replace(SECRET, '[hidden]');

/** What an error says, whatever was thrown, with its secrets hidden. */
export function messageOf(error: unknown): string {
  const { message }: { message?: unknown } = Object(error);
  return redact(typeof message === 'string' ? message : String(error));
}

/** As deep as a logger usually prints. */
const PRINTED_DEPTH = 4;

function holdsSecret(value: unknown, depth: number): boolean {
  if (typeof value === 'string') return redact(value) !== value;
  if (typeof value !== 'object' || value === null || depth === 0) return false;
  return Object.values(Object.getOwnPropertyDescriptors(value)).some((field) => holdsSecret(field.value, depth - 1));
}

/** The error itself, or only its message if it holds a secret, as an SDK's does in the address of its request. */
export const withoutSecrets = (error: unknown): unknown =>
  holdsSecret(error, PRINTED_DEPTH) ? new Error(messageOf(error)) : error;
