/** Discord, whose nonces set the pattern, promises only "a few minutes". */
export const NONCE_LIFE_MS = 120_000;
const NONCE_LENGTH = 24;

export const newNonce = (): string => crypto.randomUUID().replaceAll('-', '').slice(0, NONCE_LENGTH);
