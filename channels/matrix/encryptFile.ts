// matrix-js-sdk encrypts events, but leaves their files to the app.
// https://spec.matrix.org/v1.11/client-server-api/#sending-encrypted-attachments

const BLOCK_BYTES = 16;
/** The first half of the counter block is random. The second counts from zero, and so cannot wrap. */
const RANDOM_BYTES = 8;
const COUNTER_BITS = 64;

const unpaddedBase64 = (bytes: Uint8Array): string => btoa(String.fromCharCode(...bytes)).replace(/=+$/, '');

/** The bytes to upload, and what a reader needs to decrypt them: the event's `file`, but for its `url`. */
export async function encryptFile(data: Uint8Array): Promise<{ ciphertext: Uint8Array; file: object }> {
  const { subtle } = crypto;
  const key = await subtle.generateKey({ name: 'AES-CTR', length: 256 }, true, ['encrypt', 'decrypt']);
  const counter = new Uint8Array(BLOCK_BYTES);
  crypto.getRandomValues(counter.subarray(0, RANDOM_BYTES));
  const ciphertext = await subtle.encrypt({ name: 'AES-CTR', counter, length: COUNTER_BITS }, key, data);
  const sha256 = unpaddedBase64(new Uint8Array(await subtle.digest('SHA-256', ciphertext)));
  return {
    ciphertext: new Uint8Array(ciphertext),
    file: { v: 'v2', key: await subtle.exportKey('jwk', key), iv: unpaddedBase64(counter), hashes: { sha256 } },
  };
}
