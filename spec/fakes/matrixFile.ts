import { createDecipheriv, createHash } from 'node:crypto';
import { expect } from 'vitest';

/** Reads an encrypted attachment as strictly as the Matrix specification describes it. */
export function decryptFile({ v, key, iv, hashes }, ciphertext) {
  expect(v).toBe('v2');
  expect(key).toMatchObject({ kty: 'oct', alg: 'A256CTR', ext: true, k: expect.stringMatching(/^[\w-]{43}$/) });
  expect(key.key_ops.toSorted()).toEqual(['decrypt', 'encrypt']);
  expect(iv).toMatch(/^[A-Za-z\d+/]{11}A{11}$/);
  expect(`${hashes.sha256}=`).toBe(createHash('sha256').update(ciphertext).digest('base64'));
  const decipher = createDecipheriv('aes-256-ctr', Buffer.from(key.k, 'base64url'), Buffer.from(iv, 'base64'));
  return new Uint8Array(decipher.update(ciphertext));
}
