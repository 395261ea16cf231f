import { expect, it } from 'vitest';
import * as plainText from '../platforms/plainText.js';
import { message } from '../support/marbles.js';
import { auditSeen, changes } from './auditSeen.js';

const chatOf = (...texts) => texts.map((text, index) => ({ id: String(index), content: { text } }));
const receipt = (text, maybeRepeated = false) => ({ id: '0', message: message(text), maybeRepeated });
const judge = (seen, chat, more = {}) => auditSeen({ seen, receipts: [], events: [], ...more }, chat, plainText);

it('passes a chat that shows what was seen, and a difference that the reply owns up to', () => {
  expect(judge('**a**\n\nb', chatOf('a', 'b'))).toEqual({ verdict: 'exact', faults: [] });
  expect(judge('a', chatOf('a', 'a'), { receipts: [receipt('a', true)] })).toEqual({ verdict: 'flagged', faults: [] });
  const events = [{ type: 'absorbed', code: 'unconfirmed', reason: 'The edit call had no answer.' }];
  expect(judge('a', chatOf('a b'), { events })).toEqual({ verdict: 'noted', faults: [] });
});

it.for([
  ['more', 'a', chatOf('a b')],
  ['less', 'a b', chatOf('a')],
  ['anything', '', chatOf('a')],
  ['nothing', 'a', []],
  ['an open stream', 'a', [{ ...chatOf('a')[0], streaming: true }]],
])('fails a chat that shows %s', ([, seen, chat]) => {
  const events = [{ type: 'absorbed', code: 'draft-dropped' }];
  expect(judge(seen, chat, { events })).toEqual({ verdict: 'wrong', faults: [expect.any(String)] });
});

it('fails a receipt that the chat lacks, even a flagged one', () => {
  expect(judge('a', chatOf('b'), { receipts: [receipt('a', true)] }).faults).toEqual(['untrue receipt: 0']);
});

it('excuses one missing message for each removal that got no answer', () => {
  const events = [{ type: 'absorbed', code: 'unconfirmed', reason: 'The remove call had no answer.' }];
  const receipts = [receipt('a'), { ...receipt('b'), id: '1' }];
  expect(judge('a\n\nb', [], { receipts, events }).faults).toEqual(['untrue receipt: 1']);
});

it('finds a message that came, changed or went', () => {
  const later = [chatOf('a'), chatOf('a', 'b'), chatOf('ab'), []];
  expect(later.map((chat) => changes(chatOf('a'), chat).length)).toEqual([0, 1, 1, 1]);
});
