import { pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { dropSilentReply } from '../../operators/dropSilentReply.js';
import { hideReasoning } from '../../operators/hideReasoning.js';
import { delta, endAfter, events, expectMarbles } from '../support/marbles.js';
import { answerOf, answersOf, filtered, slicingCase } from './filtering.js';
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
  slicingCase(dropSilentReply(), [
    'NO_REPLY',
    'NO',
    '_',
    '\\',
    'REPLY',
    '**',
    '.',
    ' ',
    '\n',
    'a',
    '😀',
    ':',
    '{"a":"',
    '"}',
  ]);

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

  it.for([
    ['{"action":"NO_REPLY"}', ''],
    ['```json\n{\n  "action": "NO_REPLY"\n}\n```', ''],
    ['Done.\n\nNO_REPLY', 'Done.\n\n'],
    ['Backup done\r\n**NO_REPLY**\r\n', 'Backup done\r\n'],
    ['NO_REPLY\n\n- Done', '- Done'],
    ['NO_REPLY\nNO_REPLY', ''],
  ])('makes %j into %j', ([text, shown]) => expect(answersOf(dropSilentReply(), text)).toEqual([shown, shown]));

  it.for([
    '{"status": "NO_REPLY", "count": 1}',
    'Done. NO_REPLY',
    '**Reply with:**\n\nNO_REPLY',
    'One.\n\nNO_REPLY\n\nTwo.',
    'Send it.\n\n```\nNO_REPLY',
    'OK\nFAILED\nNO_REPLY',
    '**NO_REPLY**\n\nIt means silence.',
  ])('keeps all of %j', (text) => expect(answersOf(dropSilentReply(), text)).toEqual([text, text]));

  it('holds a later line only while it may be the token, and does not call the reply silent', () =>
    expectMarbles(dropSilentReply(), {
      source: '-d-n-w-d-n-o-p-|',
      result: '-D---W-D-------(tm|)',
      values: { ...values, d: 'Ok.\n', D: delta('Ok.\n'), m: endAfter('dropSilentReply', 8) },
    }));

  it('takes another token, punctuation and all', () => {
    const texts = ['**[SILENT]**', 'SILENT', 'NO_REPLY'];
    expect(texts.map((text) => answer(text, { token: '[SILENT]' }))).toEqual(['', 'SILENT', 'NO_REPLY']);
  });

  it.for(['🔇 ok', 'a-b (c)', 'a'.repeat(200)])('takes the token %j', (token) =>
    expect(answersOf(dropSilentReply({ token }), token)).toEqual(['', '']),
  );

  it('takes a long run of punctuation, a character at a time', () => {
    expect(answer('-'.repeat(200_000))).toHaveLength(200_000);
  });

  refusalCases(dropSilentReply, [
    [{ token: '' }, 'token'],
    [{ token: ' ... ' }, 'token'],
    [{ token: 'a'.repeat(201) }, 'token'],
    [{ token: 7 }, 'token'],
  ]);
});
