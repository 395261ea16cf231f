import { UNFINISHED_HEADER } from './reasoningTags.js';
import { tagSyntax } from './tagScanner.js';

export type ControlTag = 'callToken' | 'callTag' | 'callEnd' | 'turn' | 'token' | 'citation' | 'pair';

export const CONTROL_TAGS = /* @__PURE__ */ tagSyntax<ControlTag>(
  /[<[【\ue200]/,
  [
    /<\/?(?:[a-z]{1,8}:)?\w{0,24}\|?|<\/?[|｜][\w▁|｜]{0,48}|<function=[\w.-]{0,80}|<invoke [^<>\n]{0,100}/,
    /(?:<\|im_start\|>|<start_of_turn>|<\|turn>)[a-z]{0,9}|<\|(?:start_header_id|header_start)\|>[\w<|]{0,32}/,
    /\[(?:T\w{0,9}|c[a-z_]{0,9}|cit(?:e|ation):[\d, -]{0,60}|e~?)?/,
    /【[\w:-]{0,40}(?:†[^】\n]{0,200})?|\ue200[^\ue200\ue201\n]{0,400}/,
    UNFINISHED_HEADER,
  ],
  {
    callToken: [
      // gpt-oss: a message with a recipient.
      /<\|(?:start|channel)\|>\w{1,12}(?:<\|channel\|>\w{1,12})? to=(?:(?!<\|message\|>).){1,120}<\|message\|>/,
      // DeepSeek, Kimi, Llama, Gemma, Command, Mistral.
      /<[|｜](?:tool[▁_]calls?[▁_](?:section_)?begin|python_(?:tag|start)|START_ACTION|tool_call)[|｜]>/,
      /<｜DSML｜(?:function|tool)_calls>|<\|tool_call>|<start_function_call>|\[TOOL_CALLS]/,
    ],
    // Qwen, GLM, MiniMax, Llama, Claude.
    callTag: [/<(?:[a-z]{1,8}:)?(?:tool|function)_calls?>|<function=[\w.-]{1,80}>|<invoke name="[\w.-]{1,80}">/],
    callEnd: [
      /<\/(?:[a-z]{1,8}:|｜DSML｜)?(?:(?:tool|function)_calls?|function|invoke)>|<tool_call\|>|<end_function_call>/,
      /<[|｜](?:tool[▁_]calls?[▁_](?:section_)?end|python_end|END_ACTION|call|eom_id)[|｜]>/,
    ],
    turn: [
      /(?:<\|im_start\|>|<start_of_turn>|<\|turn>)(?:(?:assistant|model|user|system)\n)?/,
      /<\|(?:start_header_id|header_start)\|>[a-z]{1,9}<\|(?:end_header_id|header_end)\|>/,
      /<\|start\|>assistant|<\|channel\|>[a-z]{1,12}|<\|(?:im_end|eot_id|eot|end)\|>|<end_of_turn>|<turn\|>/,
    ],
    token: [/<[|｜][a-z][\w▁]{2,40}[|｜]>/i, /<(?:seed:)?[be]os>|<end_of_utterance>|\[e~\[/],
    citation: [
      /【[\w:-]{1,40}†[^】\n]{0,200}】|\[cite_start]|\[cit(?:e|ation):[\d, -]{1,60}]/,
      /\ue200(?:cite|filecite|navlist)\ue202[^\ue200\ue201\n]{0,380}\ue201/,
    ],
    // Scaffolding only in some places: around the whole answer, or as a closer that has no opener.
    pair: [/<\/?(?:final|answer|s)>/],
  },
);

/** What an XML tag is followed by when it is a call: JSON, more tags, or the name of a function. */
export const CALL_BODY = /^\s*(?:$|[{[<]|\w+[\n<({]|\w+_)/;

/** The words that pair the opener of a call with its closer, so that a closer of something inside it does not end it. */
export const callName = (tag: string): string =>
  /(?:tool|function)[▁_]calls?|function|invoke/.exec(tag.includes(' to=') ? '' : tag.replace(/[= ].*/, ''))?.[0] ?? '';
