const JSON_CALL = '{"name": "tide", "arguments": {"port": "SECRET"}}';
const ARGS = '{"port": "SECRET"}';
const KEYS = 'tide\n<arg_key>port</arg_key>\n<arg_value>SECRET\n\nMore SECRET</arg_value>\n';
const invoke = (prefix: string) =>
  `<${prefix}invoke name="tide">\n<${prefix}parameter name="port">SECRET</${prefix}parameter>\n</${prefix}invoke>`;

/** How a model's template opens reasoning, closes it, and ends the turn. The words are our own. */
export const REASONING = Object.entries({
  Qwen: ['<think>\n', '\n</think>\n\n', '<|im_end|>\n'],
  DeepSeek: ['<think>', '</think>', '<｜end▁of▁sentence｜>'],
  'Seed-OSS': ['<seed:think>', '</seed:think>\n', '<seed:eos>'],
  'MiniMax M3': ['<mm:think>', '</mm:think>', '[e~[\n'],
  'K2 Horizon': ['<ifm|think_fast>\n', '</ifm|think>', '<|ifm|im_end|>'],
  Hy3: ['<think:opensource>', '</think:opensource>', '<｜hy_eos:opensource｜>'],
  Hunyuan: ['<think>\n', '\n</think>\n<answer>\n', '\n</answer><|eos|>'],
  Granite: ['<think>', '</think><response>', '</response><|end_of_text|>\n'],
  Laguna: ['<assistant><think>', '</think>', '\n</assistant>\n'],
  'Nemotron Nano': ['<SPECIAL_11>Assistant\n<think>\n', '</think>\n', '\n<SPECIAL_12>\n'],
  Reka: ['<think>\n', '\n</think>\n\n', '\n\n<sep>'],
  Mistral: ['[THINK]', '[/THINK]', '</s>'],
  Gemma: ['<|channel>thought\n', '\n<channel|>', '<turn|>\n'],
  Command: ['<|START_THINKING|>', '<|END_THINKING|><|START_TEXT|>', '<|END_TEXT|><|END_OF_TURN_TOKEN|>'],
  Apertus: ['<|inner_prefix|>', '<|inner_suffix|>', '<|assistant_end|>'],
  'Kimi K3': [
    '<|open|>think<|sep|>',
    '<|close|>think<|sep|><|open|>response<|sep|>',
    '<|close|>response<|sep|><|close|>message<|sep|><|end_of_msg|>',
  ],
  'gpt-oss': ['<|channel|>analysis<|message|>', '<|end|><|start|>assistant<|channel|>final<|message|>', '<|return|>'],
  'gpt-oss, with a constraint': [
    '<|start|>assistant<|channel|>analysis<|message|>',
    '<|end|><|start|>assistant<|channel|>final <|constrain|>json<|message|>',
    '',
  ],
  Muse: [' to=self<|message|>', '<|eom|><|start|>assistant to=user<|message|>', '<|eot|>'],
  Solar: ['<|think|>', '<|end|><|begin|>assistant<|content|>', '<|end|>'],
  'Solar Open 2': ['<|think:start|>', '<|think:end|>', ''],
  PLaMo: ['<|plamo:begin_think:plamo|>', '<|plamo:end_think:plamo|>', '<|plamo:tag|>'],
  LongCat: ['<longcat_think>', '</longcat_think>', ''],
  Inkling: [
    '<|content_thinking|>',
    '<|end_message|><|message_model|><|content_text|>',
    '<|end_message|><|content_model_end_sampling|>',
  ],
  Apriel: ['', '\n[BEGIN FINAL RESPONSE]\n', '\n[END FINAL RESPONSE]\n<|end|>'],
  'gpt-oss, without its tokens': ['', 'assistantfinal', ''],
});

/** A call or a result, as its opener with its arguments, and what closes it. */
export const CALLS = Object.entries({
  Qwen: [`<tool_call>\n${JSON_CALL}`, '\n</tool_call>'],
  'Qwen Coder': [
    '<tool_call>\n<function=tide>\n<parameter=port>\nSECRET\n\nSECRET\n</parameter>\n</function>',
    '\n</tool_call>',
  ],
  'Qwen Coder, without its opener': [
    '<function=tide>\n<parameter=port>SECRET</parameter>',
    '\n</function>\n</tool_call>',
  ],
  'Seed-OSS': [
    '<seed:tool_call>\n<function=tide>\n<parameter=port>SECRET</parameter>\n</function>',
    '\n</seed:tool_call>',
  ],
  GLM: [`<tool_call>${KEYS}`, '</tool_call>'],
  'K2 Horizon': [`<ifm|tool_calls>\n<ifm|tool_call>${JSON_CALL}</ifm|tool_call>`, '\n</ifm|tool_calls>'],
  Hy3: [
    '<tool_calls:opensource>\n<tool_call:opensource>tide<tool_sep:opensource>\n<arg_value:opensource>SECRET</arg_value:opensource>',
    '\n</tool_call:opensource>\n</tool_calls:opensource>',
  ],
  'MiniMax M2': [`<minimax:tool_call>\n${invoke('')}`, '\n</minimax:tool_call>'],
  'MiniMax M3': [
    `]<]minimax[>[<tool_call>\n${'<invoke name="tide"><port>SECRET</port></invoke>'.replaceAll('<', ']<]minimax[>[<')}`,
    '\n]<]minimax[>[</tool_call>',
  ],
  'MiniMax, in brackets': ['[TOOL_CALL] {tool => "tide", args => {--port "SECRET"}}', ' [/TOOL_CALL]'],
  MiniCPM: ['<function name="tide"><param name="port">SECRET</param>', '</function>'],
  MiroThinker: [`<use_mcp_tool>\n<tool_name>tide</tool_name>\n<arguments>\n${ARGS}\n</arguments>`, '\n</use_mcp_tool>'],
  Nemotron: [`<TOOLCALL>[${JSON_CALL}]`, '</TOOLCALL>'],
  Claude: [`<function_calls>\n${invoke('')}\n${invoke('')}`, '\n</function_calls>'],
  'DeepSeek R1': [
    `<｜tool▁calls▁begin｜>${`<｜tool▁call▁begin｜>function<｜tool▁sep｜>tide\n\`\`\`json\n${ARGS}\n\`\`\`<｜tool▁call▁end｜>\n`.repeat(2)}`,
    '<｜tool▁calls▁end｜>',
  ],
  'DeepSeek V4': [`<｜DSML｜tool_calls>\n${invoke('｜DSML｜')}`, '\n</｜DSML｜tool_calls>'],
  'DeepSeek V4.1': [`<｜DSML｜ calls>\n${invoke('｜DSML｜ ')}`, '\n</｜DSML｜ calls>'],
  InternLM: [`<|action_start|><|plugin|>\n${JSON_CALL}`, '<|action_end|>'],
  PLaMo: [
    `<|plamo:begin_tool_requests:plamo|><|plamo:begin_tool_request:plamo|><|plamo:begin_tool_name:plamo|>tide<|plamo:end_tool_name:plamo|><|plamo:msg|>${ARGS}`,
    '<|plamo:end_tool_request:plamo|><|plamo:end_tool_requests:plamo|>',
  ],
  'GigaChat 4': [`<｜GCML｜tool_calls>\n${invoke('｜GCML｜')}`, '\n</｜GCML｜tool_calls>'],
  'GigaChat 3': [`<|message_sep|>\n\nfunction call<|role_sep|>\n${JSON_CALL}`, '<|message_sep|>'],
  'Kimi K2': [
    `<|tool_calls_section_begin|><|tool_call_begin|>functions.tide:0<|tool_call_argument_begin|>${ARGS}`,
    '<|tool_call_end|><|tool_calls_section_end|>',
  ],
  'Kimi K3': [
    '<|open|>tools<|sep|><|open|>call tool="tide"<|sep|><|open|>argument key="port"<|sep|>SECRET<|close|>argument<|sep|>',
    '<|close|>call<|sep|><|close|>tools<|sep|>',
  ],
  LFM: ["<|tool_call_start|>[tide(port='SECRET')]", '<|tool_call_end|>'],
  Solar: [
    `<|begin|>assistant<|tool_calls|><|tool_call:begin|>a1<|tool_call:name|>tide<|tool_call:args|>${ARGS}`,
    '<|tool_call:end|><|calls|>',
  ],
  Granite: [`<|tool_call|>[${JSON_CALL}]`, '<|end_of_text|>'],
  Phi: [`<|tool_call|>${JSON_CALL}`, '<|/tool_call|>'],
  Gemma: ['<|tool_call>call:tide{port:<|"|>SECRET}<|"|>}', '<tool_call|>'],
  'Gemini, without its tokens': ['call:default_api:tide{port:SECRET}', ''],
  Command: [`<|START_ACTION|>[\n    ${JSON_CALL}\n]`, '<|END_ACTION|>'],
  Apertus: [`<|tools_prefix|>[{"tide": ${ARGS}}]`, '<|tools_suffix|>'],
  Inkling: [`<|message_model|>tide<|content_invoke_tool_json|>${JSON_CALL}`, '<|end_message|>'],
  Mistral: [`[TOOL_CALLS]tide[CALL_ID]a1b2[ARGS]${ARGS}[TOOL_CALLS]tide[ARGS]${ARGS}`, ''],
  'Mistral Nemo': [`[TOOL_CALLS][${JSON_CALL}]`, ''],
  FireFunction: [`functools[${JSON_CALL}]`, '<|eot_id|>'],
  Llama: [`<|python_tag|>${JSON_CALL}`, '<|eom_id|>'],
  'gpt-oss': [
    `<|start|>assistant<|channel|>commentary to=functions.tide <|constrain|>json<|message|>${ARGS}`,
    '<|call|>',
  ],
  'gpt-oss, recipient first': [
    `<|start|>assistant to=functions.tide<|channel|>commentary<|message|>${ARGS}`,
    '<|call|>',
  ],
  'gpt-oss, without its tokens': [`assistantcommentary to=functions.tide json${ARGS}`, ''],
  Muse: [
    `<|start|>assistant to=tide<|message|><atem:function_calls>\n${invoke('atem:')}\n</atem:function_calls>`,
    '<|eom|>',
  ],
  'a result': [`<tool_response>\n${ARGS}`, '\n</tool_response>'],
  "Mistral's result": [`[TOOL_RESULTS]${ARGS}`, '[/TOOL_RESULTS]'],
  "DeepSeek's result": [
    `<｜tool▁outputs▁begin｜><｜tool▁output▁begin｜>${ARGS}`,
    '<｜tool▁output▁end｜><｜tool▁outputs▁end｜>',
  ],
});

export const CITATIONS = [
  '\ue200cite\ue202turn2search4\ue201',
  '【7:2†terms.pdf】',
  '[cite: 1, 2]',
  '[cite_start]',
  '[citation:3]',
  '[web:3][web:8]',
  '[oaicite:0]',
  '{render_inline_citation citation_id="4"}',
  '<grok type="render_inline_citation" citation_id="35" />',
  '<grok:render card_id="8a" type="render_inline_citation">\n<argument name="citation_id">0</argument>\n</grok:render>',
];
