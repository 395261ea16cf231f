import { from, pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { MAX_HELD } from '../../lib/filters/tagScanner.js';
import { dropControlTokens } from '../../operators/dropControlTokens.js';
import { dropSilentReply } from '../../operators/dropSilentReply.js';
import { hideReasoning } from '../../operators/hideReasoning.js';
import { collect, events } from '../support/marbles.js';
import { answerOf, answersOf, filtered, slicingCase } from './filtering.js';
import { CALLS, CITATIONS, REASONING } from './templates.js';

const filters = () => pipe(hideReasoning(), dropControlTokens(), dropSilentReply());

const expectAnswer = (text: string, answer: string) =>
  expect(answersOf(filters(), text).map((shown) => shown.trimEnd())).toEqual([answer, answer]);

/** All that a draft could have shown, even if a `text_reset` took it back. */
const everShown = (text: string) =>
  collect(from(text.split('')).pipe(filters()))
    .values.map(answerOf)
    .join('');

describe('the formats of chat templates', () => {
  it.for(REASONING)('shows only the answer of %s', ([, [opener, closer, end]]) => {
    const text = `${opener}Plan the SECRET.${closer}Hello there.${end}`;
    expectAnswer(text, 'Hello there.');
    if (opener !== '') expect(everShown(text).trimEnd()).toBe('Hello there.');
  });

  it.for(REASONING)('shows only the answer of %s when the prompt holds the opener', ([, [, closer, end]]) =>
    expectAnswer(`Plan the SECRET.${closer}Hello there.${end}`, 'Hello there.'),
  );

  it.for(REASONING)('keeps an answer of %s that ends in code or is JSON', ([, [opener, closer, end]]) => {
    for (const answer of ['```js\nrun();\n```', '{"a": 1}'])
      expectAnswer(`${opener}Plan.${closer}${answer}${end}`, answer);
  });

  it.for(CALLS)('never shows a call of %s', ([, [call, closer]]) => {
    for (const before of ['Wait.', 'Wait.\n', 'Let me look:\n\n']) {
      expectAnswer(`${before}${call}${closer}`, before.trimEnd());
      expect(everShown(`${before}${call}${closer}`).trimEnd()).toBe(before.trimEnd());
    }
  });

  it.for(CALLS)('keeps the prose after a call of %s, closed or not', ([, [call, closer]]) => {
    expectAnswer(`Wait.\n${call}${closer}\nDone.`, 'Wait.\n\nDone.');
    expectAnswer(`Wait.\n${call}\n\nDone.\n\nBye.`, 'Wait.\n\nDone.\n\nBye.');
    expectAnswer(`Wait.\n${call}`, 'Wait.');
  });

  it.for(CITATIONS)('drops the marker %j', (marker) => expectAnswer(`Ten${marker}, sharp.`, 'Ten, sharp.'));

  it.for([...REASONING.map(([, tags]) => tags.join('x')), ...CALLS.map(([, tags]) => tags.join('')), ...CITATIONS])(
    'leaves %j alone in code',
    (text) => expectAnswer(`~~~~\n${text}\n~~~~`, `~~~~\n${text}\n~~~~`),
  );

  const pieces = [...REASONING, ...CALLS].flatMap(([, tags]) => tags);
  const prose = [
    '`',
    '```',
    '\n',
    '\n\n',
    ' ',
    'Hi',
    'a',
    '.',
    ':',
    '"',
    '{',
    '}',
    '<a>',
    '</a>',
    'NO_REPLY',
    '\x1b[0m',
    'like ',
  ];
  slicingCase(filters(), [...pieces, ...CITATIONS, ...Array.from({ length: 8 }, () => prose).flat()]);
});

describe('scaffolding', () => {
  it.for([
    ['<tool_call>{"text": "end with </tool_call> then SECRET"}</tool_call>Saved.', 'Saved.'],
    ['<tool_call>{"text": "<tool_call>{}</tool_call> SECRET \\" }"}</tool_call>Saved.', 'Saved.'],
    ['<tool_call>{"size": "5" tall"}</tool_call>Saved.', 'Saved.'],
    ['<tool_call>{"a": {"b": 1}</tool_call>Saved.', 'Saved.'],
    ['<tool_call>{"a": 1\n\nSaved.', 'Saved.'],
    ['<tool_call>{"a": 1}\nSaved. It ends with </tool_call> too.', 'Saved. It ends with </tool_call> too.'],
    ['<tool_call>{"a": 1}\nOne.\n<tool_call>{"a": 2}</tool_call>Two.', 'One.\n\nTwo.'],
    ['<tool_call><function=a><parameter=b>end with </tool_call> SECRET</parameter></function></tool_call>Ok.', 'Ok.'],
    [
      '<tool_call><function=a><parameter=b><p>x</p>\n\nSECRET</function> SECRET</parameter></function></tool_call>Ok.',
      'Ok.',
    ],
    ['Wait.<tool_call>\n<function=a>\n<parameter=b>\nSECRET', 'Wait.'],
    ['<tool_call>\n```json\n{"a": 1}\n```\n</tool_call>\nOk.', 'Ok.'],
    ['<tool_result>It is SECRET today.\n\nVery.</tool_result>Sunny.', 'Sunny.'],
    ['Wait.<|python_tag|>import os\n\nSECRET = os.getcwd()', 'Wait.'],
    ['Wait.\r\n<tool_call>tide\r\n<arg_key>a</arg_key>\r\n</tool_call>\r\nOk.', 'Wait.\r\n\nOk.'],
    ['Booked. call:default_api:note{title:SECRET} Anything else?', 'Booked. \n\nAnything else?'],
    ['It opens <co>at nine</co: 0:[0]> or <co: 1>ten</co: 1>.', 'It opens at nine or ten.'],
    ['At nine.:contentReference[oaicite:0]{index=0} Or ten.citeturn0search1turn0news2', 'At nine. Or ten.'],
    ['Answer: <|begin_of_box|>58<|end_of_box|>', 'Answer: 58'],
    ['<bos>Hi<eos><eos>', 'Hi'],
    ['<tool_call>{}\x1b[0mcall:a{} b', 'call:a{} b'],
    ['Wait [TOOL_CALLS] [{"a": "SECRET"}]', 'Wait'],
    ['Wait <tool_call> {"a": "SECRET"} </tool_call> Done.', 'Wait \n\n Done.'],
    ['Wait <|tool_calls_section_begin|> <|tool_call_begin|> functions.a:0 {"a": "SECRET"} <|tool_call_end|>', 'Wait'],
    ['<tool_result> SECRET today </tool_result>\nSunny.', 'Sunny.'],
    ['Wait.\nassistant to=browser.search code\n{"a": "SECRET"}', 'Wait.'],
    ['SECRET, so:\n\n[BEGIN FINAL RESPONSE]\nHi', 'Hi'],
    ['SECRET.\n</think> yes, it is.', 'yes, it is.'],
    ['\x1b[1;32mPASS\x1b[0m in 3 s', 'PASS in 3 s'],
    ['```\n\x1b[31m  - a\x1b[0m\n\n\n\x1b[38;5;2m  + b\x1b[K\x1b(B\n```', '```\n  - a\n\n\n  + b\n```'],
    ['\x1b]8;;https://example.com\x1b\\Docs\x1b]8;;\x1b\\', 'Docs'],
    ['<think> tags aside, the SECRET plan is short</think>Four.', 'Four.'],
    ['<think> the user greets </think> hello!', 'hello!'],
    ['<think> reasoning goes here </think> <answer> 4 </answer>', '4'],
    ['<think>They ask about the </think> tag, or "</think>". SECRET</think>Hi', 'Hi'],
    ['<|channel|>analysis<|message|>It ends.\n</think>\nSECRET<|end|><|channel|>final<|message|>Hi', 'Hi'],
    ['SECRET. Let me explain tokens:\n</think>\n\nHi', 'Hi'],
    ['SECRET. Code:\n</think>`Hi`', '`Hi`'],
    ['so SECRET</think>**Hi**', '**Hi**'],
    ['<scratchpad>SECRET</scratchpad>Hi', 'Hi'],
    ['<|thinking|>SECRET<|/thinking|>Hi', 'Hi'],
    ['<|startofthought|>SECRET<|endofthought|>Hi', 'Hi'],
    ['Hi<ctrl46><unused12><EOS_TOKEN><pad><pad>', 'Hi'],
    ['import os\nprint("it", os.name)<|im_end|>', 'import os\nprint("it", os.name)'],
    ['SECRET\nimport os\nx = 1</think>Hi', 'Hi'],
    ['答案是<|begin_of_box|>五<|end_of_box|>个<|im_end|>', '答案是五个'],
    ['Wait.\n<tool-call>{"a": "SECRET"}</tool-call>', 'Wait.'],
    ["Wait.\n<invoke name='a'><parameter name='b'>SECRET</parameter></invoke>", 'Wait.'],
    ['Wait.\nto=multi_tool_use.parallel {"tool_uses": ["SECRET"]}', 'Wait.'],
    ['It opens <cite index="1-2,3-4">at nine</cite>.', 'It opens at nine.'],
    [`${'SECRET, noch ein Gedanke. '.repeat(12)}Also los:\n</think>\n\nHallo`, 'Hallo'],
    ['SECRET. Also los:\n</think>Hallo', 'Hallo'],
    ['SECRET. Let me write this up clearly for them:\n\n</think>\n\nHi', 'Hi'],
    ['SECRET. So the answer is: </think>\n42', '42'],
    ['SECRET. 整理如下：</think>你好', '你好'],
    ['SECRET. I will reply now:\n\n<|END_THINKING|>\n\nHi', 'Hi'],
    ['SECRET. I need the tide:\n</think>\n<tool_call>{}</tool_call>', ''],
    ['Their page has\n<div>\nSECRET\n</think>\n\nHi', 'Hi'],
    ['SECRET.</think><tool_call>{}</tool_call>', ''],
    ['SECRET.<|END_THINKING|><|END_OF_TURN_TOKEN|>', ''],
    ['<response>\n<thought>SECRET</thought>\nHi\n</response>', 'Hi'],
    ['<details>a</details>\n<think>SECRET</think>Hi', '<details>a</details>\nHi'],
    ['A List<String>\n<think>SECRET</think>Hi', 'A List<String>\nHi'],
    ['Put your <name>\n\n<tool_call>{}</tool_call>', 'Put your <name>'],
    ['<t:1900000000:R>\n<tool_call>{}</tool_call>', '<t:1900000000:R>'],
    ['It begins with <think>\n<tool_call>{}</tool_call>', 'It begins with <think>'],
    ['One<br>\n<think>SECRET</think>Two', 'One<br>\nTwo'],
    ['<div>\n\nOne.\n<think>SECRET</think>Two', '<div>\n\nOne.\nTwo'],
  ])('makes %j into %j', ([text, answer]) => expectAnswer(text, answer));

  it.for([
    '<think> is a tag which some models use.',
    '<think> marks the start, and </think> marks the end.',
    '<think> - opens the reasoning\n</think> - closes it',
    '<think> 是一个标签。',
    'It ends its reasoning with this tag:\n\n</think>\n\nWhat follows is the answer.',
    'Let me show you the closing tag:\n</think>\n\nWhat follows is the answer.',
    'Es endet mit:\n\n</think>\n\nDann kommt die Antwort.',
    'Es endet mit:\n</think>',
    'Sure. Look for this:\n</think>\n\nWhat follows is the answer.',
    'Let me show you:\n\n</think>\n\nWhat follows is the answer.',
    `${'A long answer about it. '.repeat(13)}Look for this:\n\n</think>\n\nWhat follows is the answer.`,
    '它以此结束：</think>。之后是答案。',
    '特殊标记<|im_end|>表示结束。',
    '<|im_end|>는 종료 토큰입니다.',
    'Pass eos_token=<|im_end|> to it.',
    'import os\nprompt = f"{text}<|im_end|>"',
    'As <cite>Ulysses</cite> shows [page: 12], it holds.',
    'It ends its reasoning with:\n</think>\n\nWhat follows is the answer.',
    '**Closer:** </think>\nWhat follows is the answer.',
    '结束标记是：\n</think>\n之后是答案。',
    'It opens with:\n\n<think>\n\nand closes with:\n\n</think>\n\nThat is all.',
    'It opens with:\n\n<tool_call>\n\nand closes with:\n\n</tool_call>\n\nThat is all.',
    'Its output looks like this:\n\n<think>\nA plan\n</think>\nAn answer',
    'For example:\n<tool_call>\n<function=tide>\n</function>\n</tool_call>\n\nThen run it.',
    'A call is written so:\n\n<tool_call>\n{"name": "tide"}\n\nThen your server runs it.\n\nLast, return the result.',
    'The tag is:\n\n<tool_call>',
    'Qwen wraps calls in <tool_call></tool_call> tags. Then parse them.',
    'The model emits <tool_call>{"name": "tide"}</tool_call> and your code runs it.',
    '<tool_call> opens a call.\n</tool_call> closes it.',
    'The tags are <think></think>. Use them.',
    'The tags are:\n\n<think>\n</think>\n\nUse them.',
    'It goes in <think>your plan</think> tags.',
    'Two tags matter.\n\n</think> ends the reasoning.',
    'Special tokens:\n- <|START_THINKING|>\n- <|END_THINKING|>\n- <|im_end|>',
    'Harmony uses:\n\n<|channel|>final<|message|>\n\nThen the answer.',
    '<|START_THINKING|> marks the start of reasoning.',
    '|<|im_end|>|ends a turn|',
    'It returns List<ToolCall>\n{ a }',
    '<Response>Hi</Response>',
    '<tool_call>\nThe tag above opens a call.',
    '<|tool_call|> is what Granite writes.',
    'The stop token is: <|im_end|>',
    'Stop at this token:\n\n<|eot_id|>\n\nThen trim.',
    'Your XML:\n\n<note>\n  <author>Ann</author>\n  <thought>Buy milk</thought>\n</note>',
    'Your XML: <note><a>1</a><reasoning>Cheap</reasoning></note>',
    '<api>\n<function name="add"><param name="a"/></function>\n<tool_result>1</tool_result>\n</api>',
    '<response>\n  <status>ok</status>\n</response>',
    '<response code="200">OK</response>',
    '<quiz>\n<answer>4</answer>\n</quiz>',
    'Tokenized: [<bos>, the, cat, <eos>]',
    'Tokenized: [<|im_start|>, the, cat, <|im_end|>]',
    '<bos> the cat sat <eos>',
    'Join them as a <sep> b, and end with <eos>',
    '| <think> | opens |\n| </think> | closes |',
    'Mistral writes [TOOL_CALLS] first, and Llama <|python_tag|>.',
    'The last call:tide{a} failed, so set to=functions.tide in the header.',
    'call: 555 0100\nto=me\nassistant\nanalysis done\nfunctools.partial',
    'Use a[web], {render} and x[1]<]y, [web:3](https://example.com).',
    'Print \\x1b[32m or \\033[0m for colour.',
    '{"name": "tide", "arguments": {"port": "Elmby"}}',
  ])('removes nothing from %j', (text) => expectAnswer(text, text));

  it('voids the text before a lone closer when the server parsed the call after it', () => {
    expect(filtered(filters(), ['SECRET.\n</think>\n\n', events.s, 'Sunny.']).answer).toBe('Sunny.');
  });

  it.for(['a[0]', 'Done. call', 'f() {'])('keeps the end of %j when it is cut short or fails', (text) => {
    expect(filtered(filters(), [text, { type: 'text_end', cutShort: true }]).answer).toBe(text);
    const failing = (function* () {
      yield text;
      throw new Error('Lost');
    })();
    expect(filtered(filters(), failing).answer).toBe(text);
  });

  it('drops the value in which a call is cut short', () => {
    const call = 'Wait:\n<tool_call><function=save><parameter=text>One.\n\nSECRET';
    expect(filtered(filters(), [call, { type: 'text_end', cutShort: true }]).answer).toBe('Wait:\n');
  });

  const long = 'Some words.\n\n'.repeat(MAX_HELD / 10);

  it.for(['Tag it. <think>', '<tool_call>{}\n', '<tool_result>'])('stops waiting for the closer of %j', (opener) => {
    const { values } = collect(from([opener, long, events.r]).pipe(filters()));
    const beforeTheEnd = values.slice(
      0,
      values.findIndex(({ type }) => type === 'reasoning_delta'),
    );
    expect(beforeTheEnd.map(answerOf).join('').endsWith(long)).toBe(true);
  });

  it('drops an argument that is longer than what it holds', () => {
    const call = `<tool_call><function=save><parameter=text>${long}</parameter></function></tool_call>Saved.`;
    expect(filtered(filters(), [call]).answer).toBe('Saved.');
  });
});
