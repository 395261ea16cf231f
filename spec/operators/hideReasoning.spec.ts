import { describe, expect, it } from 'vitest';
import { hideReasoning } from '../../operators/hideReasoning.js';
import { delta, endAfter, events, expectMarbles } from '../support/marbles.js';
import { answerOf, answersOf, filtered, slicingCase } from './filtering.js';
import { replyInputCases, stockCases } from './stockCases.js';

const values = {
  a: 'Hi',
  h: '<th',
  i: 'ink>Thinking.',
  c: '</think>\n\n',
  e: 'ead>',
  A: delta('Hi'),
  H: delta('<th'),
  E: delta('<thead>'),
};

/** With `m` as the end of a message from which so many characters were removed. */
const removing = (chars: number) => ({ ...values, m: endAfter('hideReasoning', chars) });

const tags = ['<think>', '</think>', '<THINKING a="b">', '</mm:think>', '<think />', '<th', '<', '>'];
const others = ['[THINK]', '[/THINK]', '◁think▷', '◁/think▷', '<final>', '<|channel>', 'thought', '<channel|>'];
const harmony = ['<|start|>assistant', '<|channel|>analysis<|message|>', '<|channel|>final<|message|>', '<|end|>'];
const marks = ['`', '```', '~~~', '\\', '- ', '# ', '\n', '\n\n', ' ', '    '];
const words = ['Hi', '.', ',', ' tag', ' sections', 's', 'タグ', 'タ', '𐐀'];

const answers = (text: string) => answersOf(hideReasoning(), text);

describe('hideReasoning', () => {
  stockCases(hideReasoning(), ['Hi', '<th'], [values.A, values.H, events.t, events.m]);
  replyInputCases(hideReasoning(), answerOf);
  slicingCase(hideReasoning(), [...tags, ...others, ...harmony, ...marks, ...words]);

  it('turns a section into reasoning as it is written', () =>
    expectMarbles(hideReasoning(), { source: '-h-i-c-a-|', result: '---r---A-(tm|)', values: removing(26) }));

  it('adds no delay to ordinary text, and passes other events on', () =>
    expectMarbles(hideReasoning(), { source: '-r-a-a-t-s-m-f-|', result: '-r-A-A-t-s-m-f-|', values }));

  it('releases text as soon as it cannot be a reasoning tag', () =>
    expectMarbles(hideReasoning(), { source: '-h-e-|', result: '---E-(tm|)', values }));

  it('releases half a tag on completion', () =>
    expectMarbles(hideReasoning(), { source: '-h-|', result: '---(Htm|)', values }));

  it('drops half a tag on an error, and leaves the text part open', () =>
    expectMarbles(hideReasoning(), { source: '-a-h-#', result: '-A---#', values }));

  it('ends no text part that was only reasoning', () =>
    expectMarbles(hideReasoning(), { source: '-h-i-c-|', result: '---r---(m|)', values: removing(26) }));

  it.for([
    ['the message', '-hi-m-a-|', '--r-M-A-(tm|)'],
    ['a tool call', '-hi-s-a-|', '--r-s-A-(tM|)'],
  ])('ends a section that is never closed with %s', ([, source, result]) =>
    expectMarbles(hideReasoning(), { source, result, values: { ...values, M: endAfter('hideReasoning', 16) } }),
  );

  it('holds a section in mid-answer until its closer', () =>
    expectMarbles(hideReasoning(), {
      source: '-a-h-i-c-b----|',
      result: '-A-------(rG)-(tm|)',
      values: { ...removing(24), b: 'Go.', G: delta('\n\nGo.') },
    }));

  it('voids the text before a closer with no opener, once an answer follows', () =>
    expectMarbles(hideReasoning(), {
      source: '-a-c-b----|',
      result: '-A---(vG)-(tm|)',
      values: { ...removing(12), b: 'Go.', G: delta('Go.') },
    }));

  it('never emits void text that came in one token with the answer', () =>
    expectMarbles(hideReasoning(), {
      source: '-w-|',
      result: '-A-(tm|)',
      values: { ...removing(13), w: 'Plan.</think>Hi.', A: delta('Hi.') },
    }));

  it('forgets an open section and half a tag at a text_reset', () =>
    expectMarbles(hideReasoning(), { source: '-hi-v-a-h-v-a-|', result: '--r---A---v-A-(tm|)', values }));

  it('keeps a section open past a text_end', () => {
    const inputs = ['<think>One', events.t, ' two</think>\nHi'];
    expect(filtered(hideReasoning(), inputs)).toEqual({ answer: 'Hi', reasoning: 'One two' });
  });

  it.for([
    '<think>plan</think>Hi',
    '\n<think>\nplan\n</think>\n\nHi',
    '<think> plan </think> Hi',
    '<think></think>Hi',
    '<thinking>plan</thinking>Hi',
    '<thought>plan</thought>Hi',
    '<reasoning>plan</reasoning>Hi',
    '<mm:think>plan</mm:think>Hi',
    '<THINK>plan</Think >Hi',
    '<think effort="high">plan</think>Hi',
    '<think>plan</thinking>Hi',
    '<think>one</think>\n<think>two</think>\nHi',
    '<think>a ` and a\n```\nfence</think>Hi',
    '<think>I end with `</think>` here</think>Hi',
    '</think>\n\nHi',
    '<think>a <reasoning>b</reasoning> c</think>Hi',
    '<think> is it prime?</think>Hi',
    '[THINK]plan[/THINK]Hi',
    '◁think▷plan◁/think▷Hi',
    '<seed:think>plan</seed:think>Hi',
    '<|START_THINKING|>plan<|END_THINKING|>Hi',
    '<|channel>thought\nplan<channel|>Hi',
    '<|channel|>analysis<|message|>plan<|end|><|start|>assistant<|channel|>final<|message|>Hi',
    '<|channel|>analysis<|message|>plan<|channel|>final<|message|>Hi',
    'plan<|end|><|start|>assistant<|channel|>final<|message|>Hi',
    'plan\n</think>\n\nHi',
    'So it is 19.</think>Hi',
    'plan. </think> Hi',
    'plan.[/THINK]Hi',
    'The <think> tag is open.\n</think>\nHi',
    '<think>Draft: \n<final>Ho</final>\n</think>Hi',
    'Hi</think>',
    'Hi</think>\n<|im_end|>',
  ])('shows only the answer of %j', (text) => {
    expect(answers(text)).toEqual(['Hi', 'Hi']);
  });

  it.for([
    ['One.\n\n<think>\nplan\n</think>\n\nTwo.', 'One.\n\nTwo.'],
    ['One.\n<think>plan</think>\n\nTwo.', 'One.\n\nTwo.'],
    ['One. <think> Plan </think> Two.', 'One. Two.'],
    ['好的<think>用户想要三</think>答案是三。', '好的答案是三。'],
    ['Check:<think>\n\nplan\n</think>\nOpen.', 'Check:\nOpen.'],
    ['Press ` now. <think>plan</think> Done.', 'Press ` now. Done.'],
    ['<think>plan</think>One.\n</think>\nTwo.', 'One.\nTwo.'],
    ['<think>plan.<final>Hi</final>', '<final>Hi</final>'],
    ['Tag it. <thinking> helps.\n<think>plan</think>Done.', 'Tag it. <thinking> helps.\nDone.'],
    ['Tag it. <think> helps.\n<think>plan</think>Done.', 'Tag it. <think> helps.\nDone.'],
    ['One<think>plan</think> two.', 'One two.'],
    ['One <think>\nplan\n</think> two.', 'One two.'],
    ['<think>so `a`</think>`b` it is.', '`b` it is.'],
    ['Sum: <think>\n1. add</think> 4', 'Sum: 4'],
    ['好。<think>想</think>对。', '好。对。'],
    ['- a\n<think>plan</think>\n  - b', '- a\n  - b'],
    ['`a` <think>plan</think>b', '`a` b'],
    ['\\` <think>plan</think>b', '\\` b'],
    ['```\r\na\r\n```\r\n<think>plan</think>b', '```\r\na\r\n```\r\nb'],
    ['- ```\n  a\n\n<think>plan</think>b', '- ```\n  a\n\nb'],
  ])('closes the gap that a section leaves in %j', ([text, answer]) => {
    expect(answers(text)).toEqual([answer, answer]);
  });

  it.for([
    'Use the `<think>` tag, then answer.',
    'Write `<think>plan</think>` first.',
    'Write ``a ` <think>plan</think>`` first.',
    '```xml\n<think>\nplan\n</think>\n```\nDone.',
    '````\n```\n<think>plan</think>\n````',
    '~~~\n```\n<think>plan',
    '1. Like so:\n   ```\n   <think>plan</think>\n   ```',
    '> ```\n> <think>plan</think>\n> ```',
    'Like so:\n\n    <think>plan</think>',
    'Write \\<think>plan first.',
    'The <think> tag opens it and </think> closes it.',
    'It goes in <think>...</think>, or in "<thinking>".',
    '<think> tags hold the reasoning.',
    '<think>タグは推論を囲みます。',
    '使用<think>和</think>包裹。',
    '## About <think>\nIt is a tag.',
    '1. <think> - opens\n2. </think> - closes',
    'It begins with <think>',
    'Hi<think>never closed',
    'Tag it. <thinking> works well. Then ask again.',
    'Tag it. <think> opens it and </think> closes it.',
    'Declare a List<Thought>\nand loop over it.',
    'It ends with </think> and a line break.',
    'The closer is "</think>". Use it.',
    '以</think>结束。',
    '[THINK](https://example.com) is a campaign.',
    'Mistral writes [THINK] first.',
    '<think />Hi',
    '<thinker>Hi</thinker>',
    '  a < b, List<String> and <https://example.com>\n',
  ])('removes nothing from %j', (text) => {
    expect(answers(text)).toEqual([text, text]);
  });

  it.for([
    ['mentions', 'a <think> b '],
    ['unfinished tags', '<think '],
    ['openers', '. <think>a'],
    ['openers of each kind', '. <think>a. <thought>a. <reasoning>a'],
    ['tags after a backtick', 'a ` <think> b ``'],
    ['angle brackets', '<'],
    ['white space', ' '],
  ])('takes a long line of %s, a character at a time', ([, unit]) => {
    const text = unit.repeat(200_000 / unit.length);
    expect(filtered(hideReasoning(), text).answer === text).toBe(true);
  });
});
