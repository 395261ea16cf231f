import { describe, expect, it } from 'vitest';
import { markdown, replyStages, toDraftUpdates } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { draft, expectMarbles, message } from '../support/marbles.js';

const values = {
  a: 'I',
  b: ' think so',
  A: draft('I'),
  B: draft('I think so'),
  M: message('I'),
  N: message('I think so'),
  S: { ...draft('💭 Thinking.'), status: true },
};

describe('the first draft of a preview', () => {
  it.for([
    ['waits for firstChars', '-a-b-|', '---B-(N|)'],
    ['waits no longer than a throttle', '-a-----|', '-----A-(M|)'],
    ['is not needed for a short reply', '-a-|', '---(M|)'],
    ['waits again after a message', '-at-a-----|', '--M-----A-(M|)'],
    ['does not wait once a status shows', '-r-----a-|', '-S-----A-(M|)'],
  ])('%s', ([, source, result]) =>
    expectMarbles(toDraftUpdates(markdown, { firstChars: 10, throttleMs: 4, status: true }), {
      source,
      result,
      values,
    }),
  );

  it('waits a second at most', () =>
    expectMarbles(toDraftUpdates(markdown, { firstChars: 10, throttleMs: 5000 }), {
      source: 'a 1500ms |',
      result: '1s A 500ms (M|)',
      values,
    }));

  it.for([
    ['an edited message', memoryTransport(markdown), 30],
    ['a stream', memoryTransport(markdown, { preview: 'stream' }), 30],
    ['a group', { channel: markdown, chat: 'group' }, 30],
    ['a native draft, which does not notify', memoryTransport(markdown, { preview: 'draft' }), 0],
    ['a bare channel', markdown, 0],
  ])('has its default for %s', ([, target, firstChars]) =>
    expect(replyStages(target).at(-1).options).toMatchObject({ firstChars }),
  );
});
