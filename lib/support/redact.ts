const PROVIDER_KEY = String.raw`\b(?:[gx]?sk[-_]|xai-|AIza|ya29\.|eyJ)[\w.*-]{8,}`;
// The lookbehinds try a run of characters from its start only, which keeps the search linear.
const BOT_TOKEN = String.raw`(?<!\d)\d{5,}:[\w-]{20,}|\bx(?:ox[a-z]|app)-[\w-]{8,}|\bEAA\w{20,}|(?<![\w-])[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}`;
const LABELLED = String.raw`(?<=\bBearer |\b(?:(?:api[-_]?)?key|(?:access[-_]?)?token)=)[\w.~+/=-]{8,}`;
const PASSWORD_IN_ADDRESS = String.raw`(?<=:\/\/[\w.%-]{0,64}:)[^\s/@]+(?=@)`;
const SECRET = new RegExp(`${PROVIDER_KEY}|${BOT_TOKEN}|${LABELLED}|${PASSWORD_IN_ADDRESS}`, 'gi');

/** Hides what looks like a key or token. Servers quote the credentials that they refuse, and clients their addresses. */
export const redact = (message: string): string => message.replace(SECRET, '[hidden]');

/** What an error says, whatever was thrown, with its secrets hidden. */
export function messageOf(error: unknown): string {
  const { message }: { message?: unknown } = Object(error);
  return redact(typeof message === 'string' ? message : String(error));
}

/** As deep as a logger usually prints. It follows a chain of causes to its end. */
const PRINTED_DEPTH = 4;
/** A field or header that holds a secret, whatever that looks like. */
const SECRET_NAME = /(?:authorization|api[-_]?key|(?:^|access|auth|bot)[-_]?token|secret|password)$/i;

/** The names and values that a logger shows of an object. It calls no getter of the object's own. */
function printedFields(value: object): (readonly [name: unknown, value: unknown])[] {
  if (ArrayBuffer.isView(value)) return [];
  if (value instanceof URL) return [['href', value.href]];
  if (value instanceof Map || value instanceof Set || value instanceof Headers || value instanceof URLSearchParams) {
    return [...value.entries()];
  }
  const own = Reflect.ownKeys(value).map((key) => [key, Object.getOwnPropertyDescriptor(value, key)?.value] as const);
  if (value instanceof Error) return [...own, ['message', value.message], ['stack', value.stack]];
  const isFetched = value instanceof Request || value instanceof Response;
  return isFetched ? [...own, ['url', value.url], ['headers', value.headers]] : own;
}

const looksSecret = (value: unknown): boolean => typeof value === 'string' && redact(value) !== value;
const isNamedSecret = (name: unknown, value: unknown): boolean =>
  typeof name === 'string' && typeof value === 'string' && value !== '' && SECRET_NAME.test(name);

function holdsSecret(error: unknown): boolean {
  // A map's loop also visits what is added on the way, and each object once.
  const depths = new Map<unknown, number>([[error, 1]]);
  for (const [holder, depth] of depths) {
    if (looksSecret(holder)) return true;
    if (typeof holder !== 'object' || holder === null || depth > PRINTED_DEPTH) continue;
    for (const [name, value] of printedFields(holder)) {
      if (looksSecret(name) || isNamedSecret(name, value)) return true;
      if (!depths.has(value)) depths.set(value, name === 'cause' ? depth : depth + 1);
    }
  }
  return false;
}

/** The error itself, or only its message if it holds a secret, as an SDK's does in the address of its request. */
export function withoutSecrets(error: unknown): unknown {
  try {
    if (!holdsSecret(error)) return error;
  } catch {
    // What cannot be searched cannot be called clean.
  }
  return new Error(messageOf(error));
}
