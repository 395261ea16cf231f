import { describe, expect, it } from 'vitest';
import { dropControlTokens } from '../../operators/dropControlTokens.js';
import { delta, endAfter, events, expectMarbles } from '../support/marbles.js';
import { answerOf, answersOf, filtered, slicingCase } from './filtering.js';
import { replyInputCases, stockCases } from './stockCases.js';
import { CALLS, CITATIONS } from './templates.js';

const values = {
  a: 'Hi',
  b: '<|im_',
  c: 'end|>',
  A: delta('Hi'),
  B: delta('<|im_'),
  M: endAfter('dropControlTokens', 10),
};

const TOKENS = [
  '<|im_end|>',
  '<|eot_id|>',
  '<end_of_turn>',
  '<turn|>',
  '<｜end▁of▁sentence｜>',
  '<|return|>',
  '</s>',
  '<eos>',
  '[e~[',
];
const HEADERS = [
  '<|im_start|>assistant\n',
  '<start_of_turn>model\n',
  '<|start_header_id|>assistant<|end_header_id|>\n\n',
];
const calls = CALLS.map(([, tags]) => tags.join(''));

const PIECES = ['<final>', '</final>', '<tool_call>', '<|im_start|>', '<|channel|>', '<', '[', '【'];
const PROSE = ['`', '```', '\n', ' ', 'Hi', '.', ',', ' token'];

const expectAnswer = (text: string, answer: string) =>
  expect(answersOf(dropControlTokens(), text)).toEqual([answer, answer]);

describe('dropControlTokens', () => {
  stockCases(dropControlTokens(), ['Hi', '<|im_'], [values.A, values.B, events.t, events.m]);
  replyInputCases(dropControlTokens(), answerOf);
  slicingCase(dropControlTokens(), [...TOKENS, ...HEADERS, ...CITATIONS, ...calls, ...PIECES, ...PROSE]);

  it.for([
    ['holds only what may be a token', '-a-b-c-|', '-A-----(tM|)'],
    ['passes other events on', '-r-a-s---f-|', '-r-A-(ts)f-(m|)'],
    ['drops half a token on an error', '-a-b-#', '-A---#'],
    ['forgets half a token at a text_reset', '-a-b-v-a-|', '-A---v-A-(tm|)'],
  ])('%s', ([, source, result]) => expectMarbles(dropControlTokens(), { source, result, values }));

  it.for(TOKENS)('drops %j at the end', (token) => expectAnswer(`Hi.${token}`, 'Hi.'));
  it.for(HEADERS)('drops the header %j', (header) => expectAnswer(`${header}Hi.`, 'Hi.'));

  it.for([
    ['Wait.[TOOL_CALLS]tide[ARGS]{"port": "a"}', 'Wait.'],
    ['Wait. <tool_call>{"name": "ti', 'Wait. '],
    ['It is <|begin_of_box|>58<|end_of_box|>, then.', 'It is 58, then.'],
    ['<final>\nHi\n</final>', 'Hi\n'],
    ['<answer>Hi</answer>', 'Hi'],
    ['One.<|end|>Two.', 'One.\n\nTwo.'],
  ])('makes %j into %j', ([text, answer]) => expectAnswer(text, answer));

  it.for([
    'Write `<tool_call>` or `<|im_end|>`.',
    '```\n<|im_start|>user\n<tool_call>{}</tool_call>【1†a】\n```',
    'A turn ends with <|im_end|>, or with "<end_of_turn>".',
    'Stop at:\n- <|im_end|>\n- **<|eot_id|>**\n- others',
    '<tool_call> holds the JSON, and </tool_call> ends it.',
    'Wrap it in <final> and </final>',
    'It was <s>ten</s>',
    '【注意】a <|> b, <|ψ|>, [cite: 1](https://example.com) and [Tip]',
  ])('removes nothing from %j', (text) => expectAnswer(text, text));

  it('forgets a call at a text_reset', () => {
    const inputs = ['<tool_call>{}', events.v, 'Hi</tool_call>'];
    expect(filtered(dropControlTokens(), inputs).answer).toBe('Hi</tool_call>');
  });

  it('gives one note for the calls of a reply, without their arguments', () => {
    const notes: unknown[] = [];
    filtered(dropControlTokens({ onNote: (note) => notes.push(note) }), calls);
    expect(notes).toEqual([{ code: 'tool-call-as-text', message: expect.not.stringContaining('tide') }]);
  });
});
