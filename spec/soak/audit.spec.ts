import { expect, it } from 'vitest';
import * as plainText from '../platforms/plainText.js';
import { message } from '../support/marbles.js';
import { audit } from './audit.js';

/** `chat` lists ids, and each message shows its id's first letter. An upper-case letter in `received` is flagged. */
function verdict(chat: string, received: string, undelivered = '') {
  const receipts = received.split('').map((letter) => {
    const id = letter.toLowerCase();
    return { id, message: message(id), maybeRepeated: letter !== id };
  });
  const shown = chat.split(' ').map((id) => ({ id, content: { text: id.charAt(0) } }));
  return audit('a\n\nb', { receipts, undelivered: undelivered.split('').map(message) }, shown, plainText);
}

it('passes a whole reply, a flagged repeat, and an error that holds the rest', () => {
  expect(verdict('a b', 'ab')).toEqual({ faults: [], repeats: 0 });
  expect(verdict('a b2 b', 'aB')).toEqual({ faults: [], repeats: 1 });
  expect(verdict('a', 'a', 'b')).toEqual({ faults: [], repeats: 0 });
});

it.for([
  ['lost', 'a', 'ab'],
  ['wrong text', 'a', 'a'],
  ['out of order', 'b a', 'ab'],
  ['unflagged repeat', 'a b2 b', 'ab'],
  ['left over', 'a b b2', 'aB'],
] as const)('finds what is %s', ([kind, chat, received]) => {
  expect(verdict(chat, received).faults.join()).toContain(kind);
});
