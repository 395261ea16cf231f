const PROVIDER_KEY = String.raw`\b(?:[gx]?sk[-_]|xai-|AIza|ya29\.|eyJ)[\w.*-]{8,}`;
const BOT_TOKEN = String.raw`\d{5,}:[\w-]{20,}|\bx(?:ox[a-z]|app)-[\w-]{8,}|\bEAA\w{20,}|[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}`;
const LABELLED = String.raw`(?<=\bBearer |\b(?:(?:api[-_]?)?key|(?:access[-_]?)?token)=)[\w.~+/=-]{8,}`;
const SECRET = new RegExp(`${PROVIDER_KEY}|${BOT_TOKEN}|${LABELLED}`, 'gi');

/** Hides what looks like a key or token. Servers quote the credentials that they refuse, and clients their addresses. */
export const redact = (message: string): string => message.replace(SECRET, '[hidden]');
