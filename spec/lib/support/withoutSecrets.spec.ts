import { inspect } from 'node:util';
import { describe, expect, it } from 'vitest';
import { redact, withoutSecrets } from '../../../lib/support/redact.js';

const KEY = 'sk-abcdefgh1234';
const SHAPELESS = 'c0ffee00c0ffee00';
const failed = (fields) => Object.assign(new Error('Failed'), fields);

describe('withoutSecrets', () => {
  it.each([
    ['the message', new Error(`Refused ${KEY}`)],
    ['a thrown string', KEY],
    ['a DOMException', new DOMException(KEY)],
    ['a distant cause', [1, 2, 3, 4, 5, 6].reduce((cause) => new Error('Failed', { cause }), new Error(KEY))],
    ['one of several errors', new AggregateError([new Error(KEY)])],
    ['headers', failed({ headers: new Headers({ 'x-api-key': SHAPELESS }) })],
    ['a field named for it', failed({ config: { headers: { Authorization: `Basic ${SHAPELESS}` } } })],
    ['a request', failed({ request: new Request(`http://127.0.0.1/?key=${SHAPELESS}`) })],
    ['a URL', failed({ url: new URL(`redis://bot:${SHAPELESS}@127.0.0.1`) })],
    ['a map', failed({ byKey: new Map([[KEY, 1]]) })],
    ['a set', failed({ keys: new Set([KEY]) })],
    ['a name', failed({ [KEY]: 1 })],
    ['a field under a symbol', failed({ [Symbol('key')]: KEY })],
  ])('leaves no secret to print in %s', (_, error) => {
    const secret = new RegExp(`${KEY}|${SHAPELESS}`);
    expect(inspect(error, { depth: null })).toMatch(secret);
    expect(inspect(withoutSecrets(error), { depth: null })).not.toMatch(secret);
  });

  it('keeps a clean error, even one that holds itself', () => {
    const error = failed({ headers: new Headers({ 'retry-after': '1' }), body: Buffer.alloc(9), max_tokens: '5' });
    error.cause = error;
    expect(withoutSecrets(error)).toBe(error);
  });
});

describe('redact', () => {
  // A quadratic search would take hours.
  it.each(['a', '1', 'a-', '://a:', `${'a'.repeat(30)} `])('gets through a long run of %j', (unit) => {
    const text = unit.repeat(1_000_000 / unit.length);
    expect(redact(`${text} ${KEY}`) === `${text} [hidden]`).toBe(true);
  });
});
