import { from, pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import {
  bufferBlocks,
  coalesceBlocks,
  discord,
  finalAnswerOnly,
  markdown,
  streamReply,
  telegram,
} from '../../index.js';
import { toContent } from '../../lib/model/content.js';
import { collect, delta, draft, endAfter, events, expectMarbles, message, withoutHeld } from '../support/marbles.js';

const file = { name: 'a.png', mediaType: 'image/png', data: new Uint8Array(3) };
const named = (name) => ({ type: 'file', file: { ...file, name } });
const values = {
  a: 'One.',
  b: 'Two.',
  i: { type: 'file', file },
  D: draft('One.'),
  A: message('One.'),
  B: message('Two.'),
  I: { ...message('a.png'), file },
};
const messages = (inputs, options = {}, channel: any = markdown): any[] =>
  collect(from(inputs).pipe(streamReply(channel, options))).values.filter(({ type }) => type === 'message');

describe('a file', () => {
  it('ends the draft before it', () =>
    expectMarbles(streamReply(markdown), { source: '-a-i----b-|', result: '-D-(AI)---(B|)', values }));

  it('waits with the text in final mode', () =>
    expectMarbles(streamReply(markdown, { mode: 'final' }), { source: '-a-i-b-|', result: '-------(AIB|)', values }));

  it('flushes what is being coalesced', () =>
    expectMarbles(coalesceBlocks(), {
      source: '-a-i----|',
      result: '---(ai)-|',
      values: { a: { text: 'One.' }, i: { text: 'a.png', file } },
    }));

  it('is a block whose text is its name', () =>
    expectMarbles(bufferBlocks(), {
      source: '-i-|',
      result: '-I-|',
      values: { ...values, I: { text: 'a.png', file, last: true } },
    }));

  it.for([
    ['outlives the note before it', '-a-i-s----b-|', '-----(is)---(BtM|)'],
    ['keeps its place in the answer', '-a-i-b-|', '-------(AtiBtm|)'],
  ])('%s, in finalAnswerOnly', ([, source, result]) =>
    expectMarbles(pipe(finalAnswerOnly(), withoutHeld()), {
      source,
      result,
      values: { ...values, M: endAfter('finalAnswerOnly', 4), A: delta('One.'), B: delta('Two.') },
    }),
  );

  describe.for(['draft', 'blocks', 'final'])('in %s mode', (mode) => {
    it('keeps its place and its bytes through a transform and a reset', () => {
      const inputs = ['One.', values.i, 'Void', { type: 'text_reset' }, values.i, 'Two.'];
      const sent = messages(inputs, { mode, transform: (text) => text.toUpperCase() });
      expect(sent.map(({ text }) => text)).toEqual(['ONE.', 'a.png', 'a.png', 'TWO.']);
      expect(sent[1].file.data).toBe(file.data);
    });

    it('is an answer', () =>
      expect(collect(from([events.r, values.i]).pipe(streamReply(markdown, { mode } as any)))).toMatchObject({
        values: [values.I],
      }));
  });

  it.for([
    ['../../etc/passwd', 'passwd'],
    ['C:\\temp\\a.csv', 'a.csv'],
    ['a\n\0b\u202egnp.exe', 'a bgnp.exe'],
    ['..', 'file'],
    [`${'😀'.repeat(500)}.csv`, `${'😀'.repeat(56)}.csv`],
  ])('has a safe name, case %#', ([name, safe]) => expect(messages([named(name)])[0].file.name).toBe(safe));

  it.for(['**a**_b_.py', '$x^2$.tex', '# [a](b) `c`', '1. <b>a<b>', '__init__.py'])('shows %s as written', (name) => {
    const [{ text, entities = [] }] = messages([named(name)], {}, telegram);
    expect([text, entities]).toEqual([name, []]);
  });

  it('pings nobody', () => expect(messages([named('<@1>.png')], {}, discord)[0].text).not.toMatch(/(?<!\\)<@1>/));

  it('is no part of the content', () => expect(toContent({ ...values.I, tools: [] })).toEqual({ text: 'a.png' }));
});
