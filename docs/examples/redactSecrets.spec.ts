import fc from 'fast-check';
import { from, VirtualTimeScheduler } from 'rxjs';
import { deliver, streamReply, telegram } from 'rxjs-reply';
import type { ReplyInput } from 'rxjs-reply';
import { memoryTransport, streamTokens } from 'rxjs-reply/testing';
import { TestScheduler } from 'rxjs/testing';
import { expect, it } from 'vitest';
import { redactSecrets } from './redactSecrets.js';

const text = (text: string) => ({ type: 'text_delta', text }) as const;
const thought = (text: string) => ({ type: 'reasoning_delta', text }) as const;

const values: Record<string, ReplyInput> = {
  a: 'Use s',
  b: 'k-0123456789',
  c: 'abcdefghij now',
  d: 'oap',
  p: thought('Try sk-0123456789'),
  q: thought('abcdefghij or '),
  t: { type: 'text_end' },
  m: { type: 'message_end' },
  A: text('Use '),
  C: text('REDACTED now'),
  D: text('soap'),
  O: text('oap'),
  S: text('s'),
  P: thought('Try '),
  Q: thought('REDACTED or '),
  M: { type: 'message_end', filtered: [{ by: 'replaceText', chars: 23 }] },
};

it.for([
  ['hides a secret that spans tokens', '-a-b-c-|', '-A---C-(tM|)'],
  ['passes other text on at once', '-d-d-|', '-O-O-(tm|)'],
  ['holds text only until it cannot be a secret', '-a-d-|', '-A-D-(tm|)'],
  ['releases a prefix at the end of its text part', '-a-t----|', '-A-(St)-(m|)'],
  ['releases a prefix on completion', '-a-|', '-A-(Stm|)'],
  ['drops an undecided prefix on an error', '-a-b-#', '-A---#'],
  ['hides a secret in the reasoning', '-p-q-|', '-P-Q-(m|)'],
] as const)('%s', ([, source, result]) => {
  new TestScheduler((actual, expected) => expect(actual).toEqual(expected)).run(({ cold, expectObservable }) => {
    expectObservable(cold(source, values).pipe(redactSecrets())).toBe(result, values);
  });
});

it('gives what a search of the whole text gives, however it is sliced', () => {
  const secret = /(?<![A-Za-z\d])(?=sk-|ghp_|xoxb-|AKIA)[\w-]{20,}/g;
  const fragment = fc.constantFrom('sk-', 'ghp_', 'xoxb-', 'AKIA', 's', 'ta', '0123456789', 'abcdefg', ' ', '_', '😀');
  const property = fc.property(
    fc.array(fragment, { size: 'medium' }),
    fc.infiniteStream(fc.nat(30)),
    (parts, sizes) => {
      const whole = parts.join('');
      const tokens = [];
      for (let at = 0; at < whole.length;) tokens.push(whole.slice(at, (at += sizes.next().value)));
      let answer = '';
      from(tokens)
        .pipe(redactSecrets())
        .subscribe((event) => (answer += event.type === 'text_delta' ? event.text : ''));
      expect(answer).toBe(whole.replace(secret, 'REDACTED'));
    },
  );
  fc.assert(property, { numRuns: 500, seed: 1 });
});

it('never lets a reader see part of a secret in a draft', () => {
  const scheduler = new VirtualTimeScheduler();
  const chat = memoryTransport(telegram, {}, scheduler);
  const seen: string[] = [];
  chat.views.subscribe(({ messages }) => seen.push(...messages.map(({ text }) => text)));

  streamTokens('Key sk-0123456789abcdefghij ok', { tokensPerSecond: 1 }, scheduler)
    .pipe(redactSecrets(), streamReply(chat, {}, scheduler), deliver(chat, {}, scheduler))
    .subscribe();
  scheduler.flush();

  expect(seen).toEqual(['Key', 'Key REDACTED', 'Key REDACTED ok']);
});
