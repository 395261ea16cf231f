import { take, timestamp, VirtualTimeScheduler } from 'rxjs';
import { expect, it } from 'vitest';
import { streamTokens } from '../../testing/streamTokens.js';

function play(text: string, options, most = Infinity) {
  const scheduler = new VirtualTimeScheduler();
  const seen = [];
  streamTokens(text, options, scheduler)
    .pipe(take(most), timestamp(scheduler))
    .subscribe({
      next: ({ timestamp, value }) => seen.push(`${timestamp} ${value}`),
      complete: () => seen.push(`${scheduler.now()} done`),
    });
  scheduler.flush();
  return { seen, endedAt: scheduler.now() };
}

it('emits tokens at the given speed and completes with the last', () => {
  expect(play('Hello, world', { tokensPerSecond: 250 }).seen).toEqual(['4 Hell', '8 o, w', '12 orld', '12 done']);
});

it('keeps a surrogate pair in one token', () => {
  expect(play('😀\n', { tokensPerSecond: 1, tokenChars: 1 }).seen).toEqual(['1000 😀', '2000 \n', '2000 done']);
});

it('completes at once for no text', () => {
  expect(play('', {}).seen).toEqual(['0 done']);
});

it('takes Infinity for either option', () => {
  expect(play('Hello', { tokensPerSecond: Infinity, tokenChars: Infinity }).seen).toEqual(['0 Hello', '0 done']);
});

it('sets no timer once unsubscribed', () => {
  expect(play('Hello, world', { tokensPerSecond: 1 }, 1).endedAt).toBe(1000);
});

it('streams 100,000 tokens on virtual time without drift or a stack overflow', () => {
  const { seen } = play('x'.repeat(100_000), { tokensPerSecond: 60, tokenChars: 1 });
  expect(seen).toHaveLength(100_001);
  expect(seen.at(-1)).toBe('1666667 done');
});

it.each(['tokensPerSecond', 'tokenChars'])('refuses a bad %s', (name) => {
  expect(() => streamTokens('a', { [name]: 0 })).toThrow(name);
});
