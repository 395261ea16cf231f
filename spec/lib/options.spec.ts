import { describe, expect, it } from 'vitest';
import { callback, charRange, choice, count, duration, refuse } from '../../lib/support/options.js';

describe('refuse', () => {
  it.for([
    ['5', '"5"'],
    [NaN, 'NaN'],
    [false, 'false'],
    [null, 'null'],
    [{ token: 'secret' }, 'an object'],
    ['123456:AAHdqTcvCH1vGWJxfSeofSAs0K5PALDsaw', 'a string of 41 characters'],
    ['https://bot:pass@example.com', 'a string of 28 characters'],
    ['sk-12345678', '"[hidden]"'],
    [Symbol('odd'), 'a symbol'],
  ] as const)('names the option, what it takes and the value %o', ([value, shown]) => {
    expect(() => refuse('size', 'small', value)).toThrow(new RangeError(`size must be small, but it is ${shown}.`));
  });
});

describe('count', () => {
  it.for([1, 4000, Infinity])('accepts %d', (value) => {
    expect(count('size', value)).toBe(value);
  });

  it.for([0, -1, 1.5, NaN, -Infinity, '5', null])('refuses %o', (value) => {
    expect(() => count('size', value as number)).toThrow('size must be a whole number, 1 or more');
  });

  it('accepts zero where that is the least', () => {
    expect(count('size', 0, 0)).toBe(0);
  });
});

describe('duration', () => {
  it.for([0, 0.5, 2 ** 31 - 1])('accepts %d', (value) => {
    expect(duration('waitMs', value)).toBe(value);
  });

  it.for([-1, NaN, 2 ** 31, Infinity, '5', null])('refuses %o, which no timer can wait', (value) => {
    expect(() => duration('waitMs', value as number)).toThrow('waitMs must be a number of milliseconds');
  });
});

describe('choice', () => {
  it('defaults to the first value', () => {
    expect(choice('mode', undefined, ['on', 'off'])).toBe('on');
  });

  it('keeps a given value, even a falsy one', () => {
    expect(choice('typing', false, [true, false])).toBe(false);
  });

  it('lists what is allowed when it refuses', () => {
    expect(() => choice('mode', 'ON', ['on', 'off'])).toThrow('mode must be one of "on", "off", but it is "ON".');
  });
});

describe('callback', () => {
  it('accepts only a function', () => {
    expect(callback('random', Math.random)).toBe(Math.random);
    expect(() => callback('random', 0.5)).toThrow('random must be a function');
  });
});

describe('charRange', () => {
  const defaults = { minChars: 800, maxChars: 1200 };

  it.for([
    [{}, 800, 1200],
    [{ minChars: undefined, maxChars: undefined }, 800, 1200],
    [{ minChars: 0 }, 0, 1200],
    [{ maxChars: 900 }, 800, 900],
    [{ maxChars: Infinity }, 800, Infinity],
    [{ minChars: 5, maxChars: 5 }, 5, 5],
  ] as const)('completes %o to %d and %d', ([given, minChars, maxChars]) => {
    expect(charRange(given, defaults)).toEqual({ minChars, maxChars });
  });

  it.for([{ maxChars: 1 }, { maxChars: 500 }, { maxChars: 800 }, { minChars: 1200 }, { minChars: 5000 }])(
    'moves the default that %o crosses, leaving room for a break',
    (given) => {
      const range = charRange(given, defaults);
      expect(range).toMatchObject(given);
      expect(range.minChars).toBeLessThan(range.maxChars);
    },
  );

  it.for([
    [{ minChars: 6, maxChars: 5 }, 'minChars must be at most maxChars (5)'],
    [{ minChars: -1 }, 'minChars must be'],
    [{ minChars: NaN }, 'minChars must be'],
    [{ maxChars: 0 }, 'maxChars must be'],
  ] as const)('refuses %o', ([given, reason]) => {
    expect(() => charRange(given, defaults)).toThrow(reason);
  });
});
