const FNV_OFFSET = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;

/** Stands for a token in a key. 64 bits of its hash tell tokens apart, and are too few to give one away. */
export const fingerprint = (token: string): string =>
  new TextEncoder()
    .encode(token)
    .reduce((hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * FNV_PRIME), FNV_OFFSET)
    .toString(36);
