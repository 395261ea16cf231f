import { describe, expect, it } from 'vitest';
import { dropControlTokens } from '../../operators/dropControlTokens.js';
import { delta, endAfter, events, expectMarbles } from '../support/marbles.js';
import { answerOf, answersOf, filtered, slicingCase } from './filtering.js';
import { replyInputCases, stockCases } from './stockCases.js';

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
const CITATIONS = [
  '\ue200cite\ue202turn2search4\ue201',
  '【7:2†terms.pdf】',
  '[cite: 1, 2]',
  '[cite_start]',
  '[citation:3]',
];
const CALLS = Object.entries({
  Qwen: '<tool_call>\n{"name": "tide"}\n</tool_call>',
  'Qwen Coder, without its opener': '<function=tide>\n<parameter=port>a</parameter>\n</function>\n</tool_call>',
  GLM: '<tool_call>tide\n<arg_key>port</arg_key><arg_value>a</arg_value></tool_call>',
  MiniMax: '<minimax:tool_call>\n<invoke name="tide"></invoke>\n</minimax:tool_call>',
  Claude: '<function_calls>\n<invoke name="tide">\n</invoke>\n</function_calls>',
  DeepSeek:
    '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>tide<｜tool▁sep｜>\n```json\n{}\n```<｜tool▁call▁end｜><｜tool▁calls▁end｜>',
  'DeepSeek DSML':
    '<｜DSML｜function_calls>\n<｜DSML｜invoke name="tide">\n</｜DSML｜invoke>\n</｜DSML｜function_calls>',
  Kimi: '<|tool_calls_section_begin|><|tool_call_begin|>functions.tide:0{}<|tool_call_end|><|tool_calls_section_end|>',
  Llama: '<|python_tag|>{"name": "tide"}<|eom_id|>',
  Gemma: '<|tool_call>call:tide{port:<|"|>a<|"|>}<tool_call|>',
  'gpt-oss': '<|start|>assistant<|channel|>commentary to=functions.tide <|constrain|>json<|message|>{}<|call|>',
  'gpt-oss, recipient first': '<|start|>assistant to=functions.tide<|channel|>commentary json<|message|>{}<|call|>',
});

const PIECES = ['<final>', '</final>', '<tool_call>', '<|im_start|>', '<|channel|>', '<', '[', '【'];
const PROSE = ['`', '```', '\n', ' ', 'Hi', '.', ',', ' token'];

const expectAnswer = (text: string, answer: string) =>
  expect(answersOf(dropControlTokens(), text)).toEqual([answer, answer]);

describe('dropControlTokens', () => {
  stockCases(dropControlTokens(), ['Hi', '<|im_'], [values.A, values.B, events.t, events.m]);
  replyInputCases(dropControlTokens(), answerOf);
  slicingCase(dropControlTokens(), [
    ...TOKENS,
    ...HEADERS,
    ...CITATIONS,
    ...CALLS.map(([, call]) => call),
    ...PIECES,
    ...PROSE,
  ]);

  it.for([
    ['holds only what may be a token', '-a-b-c-|', '-A-----(tM|)'],
    ['passes other events on', '-r-a-s---f-|', '-r-A-(ts)f-(m|)'],
    ['drops half a token on an error', '-a-b-#', '-A---#'],
    ['forgets half a token at a text_reset', '-a-b-v-a-|', '-A---v-A-(tm|)'],
  ])('%s', ([, source, result]) => expectMarbles(dropControlTokens(), { source, result, values }));

  it.for(TOKENS)('drops %j at the end', (token) => expectAnswer(`Hi.${token}`, 'Hi.'));
  it.for(HEADERS)('drops the header %j', (header) => expectAnswer(`${header}Hi.`, 'Hi.'));
  it.for(CITATIONS)('drops the marker %j', (marker) => expectAnswer(`Ten${marker}, sharp.`, 'Ten, sharp.'));
  it.for(CALLS)('drops a call of %s', ([, call]) => expectAnswer(`Wait.\n${call}\nDone.`, 'Wait.\n\nDone.'));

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
    filtered(
      dropControlTokens({ onNote: (note) => notes.push(note) }),
      CALLS.map(([, call]) => call),
    );
    expect(notes).toEqual([{ code: 'tool-call-as-text', message: expect.not.stringContaining('tide') }]);
  });
});
