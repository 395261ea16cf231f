import { pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { dropSilentReply } from '../../operators/dropSilentReply.js';
import { hideReasoning } from '../../operators/hideReasoning.js';
import { delta, endAfter, events, expectMarbles } from '../support/marbles.js';
import { answerOf, filtered, slicingCase } from './filtering.js';
import { refusalCases, replyInputCases, stockCases } from './stockCases.js';

const values = {
  a: 'Hi',
  n: 'NO',
  o: '_RE',
  p: 'PLY',
  w: ', that is wrong',
  M: endAfter('dropSilentReply', 8, { silent: true }),
  A: delta('Hi'),
  N: delta('NO'),
  W: delta('NO, that is wrong'),
};

const answer = (text: string, options?) => filtered(dropSilentReply(options), text).answer;

describe('dropSilentReply', () => {
  stockCases(dropSilentReply(), ['Hi', 'NO'], [values.A, values.N, events.t, events.m]);
  replyInputCases(dropSilentReply(), answerOf);
  slicingCase(dropSilentReply(), ['NO_REPLY', 'NO', '_', '\\', 'REPLY', '**', '.', ' ', '\n', 'a', '😀']);

  it('emits no text for the token', () =>
    expectMarbles(dropSilentReply(), { source: '-n-o-p-|', result: '-------(M|)', values }));

  it('adds no delay to ordinary text', () =>
    expectMarbles(dropSilentReply(), { source: '-a-n-|', result: '-A-N-(tm|)', values }));

  it('releases the whole text as soon as it cannot be the token', () =>
    expectMarbles(dropSilentReply(), { source: '-n-w-|', result: '---W-(tm|)', values }));

  it('releases the start of the token on completion', () =>
    expectMarbles(dropSilentReply(), { source: '-n-|', result: '---(Ntm|)', values }));

  it('judges each text part alone, and passes other events on', () =>
    expectMarbles(dropSilentReply(), { source: '-a-t-r-nop-s-f-a-|', result: '-A-t-r-----s-f-A-(tM|)', values }));

  it.for([
    ['alone', dropSilentReply()],
    ['after another filter', pipe(hideReasoning(), dropSilentReply())],
  ] as const)('drops the start of the token on an error, %s', ([, filter]) =>
    expectMarbles(filter, { source: '-n-o-#', result: '-----#', values }),
  );

  it('drops the token after a reasoning section', () => {
    const filters = pipe(hideReasoning(), dropSilentReply());
    expect(filtered(filters, '<think>Not for me.</think>\n\nNO_REPLY').answer).toBe('');
  });

  it.for([' \nNO_REPLY\n', 'NO_REPLY.', '**NO_REPLY**', '`NO_REPLY`', '"NO_REPLY"', '「NO_REPLY」。', 'NO\\_REPLY'])(
    'drops %j',
    (text) => {
      expect(answer(text)).toBe('');
    },
  );

  it.for(['NO_REPLY_NEEDED', 'NO_REPLY means silence.', 'Say NO_REPLY', 'NO REPLY', 'no_reply', 'NO_REPLY 👍', '...'])(
    'keeps %j',
    (text) => {
      expect(answer(text)).toBe(text);
    },
  );

  it('takes another token, punctuation and all', () => {
    const texts = ['**[SILENT]**', 'SILENT', 'NO_REPLY'];
    expect(texts.map((text) => answer(text, { token: '[SILENT]' }))).toEqual(['', 'SILENT', 'NO_REPLY']);
  });

  it('takes a long run of punctuation, a character at a time', () => {
    expect(answer('-'.repeat(200_000))).toHaveLength(200_000);
  });

  refusalCases(dropSilentReply, [
    [{ token: '' }, 'token'],
    [{ token: ' ... ' }, 'token'],
    [{ token: 7 }, 'token'],
  ]);
});
