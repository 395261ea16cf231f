/** What stands between the two tags of a format, or what its only tag is. */
export type Holds =
  /** With no closer, it lasts to the end of the turn. */
  | 'reasoning'
  /** The answer begins here, so whatever came before it was reasoning. */
  | 'answer'
  /** A tool call that the server should have parsed. */
  | 'call'
  /** A tool's result, which the model made up or copied. */
  | 'result'
  /** The whole answer, which stays. */
  | 'wrapper'
  /** Words that a source backs, which stay. Most markers have no closer and hold nothing. */
  | 'citation'
  /** One message of the conversation. */
  | 'turn'
  /** Any other token of a template. */
  | 'token'
  /** A terminal's colour code, or another of its commands. */
  | 'colour';

/**
 * One way in which models write scaffolding. A pattern has a bounded length, which keeps the scan linear, and it looks
 * neither behind nor more than one character ahead, so that `mayBecome` can tell when it is unfinished.
 */
export interface Format {
  readonly holds: Holds;
  readonly opens?: RegExp;
  readonly closes?: RegExp;
  /** An answer could have these tags for its own reasons, so they count only where they stand as scaffolding does. */
  readonly mayBeWord?: true;
  /** The call's arguments may be a bare program, whose end only a token shows. */
  readonly mayBeProgram?: true;
}

const join = (...parts: RegExp[]): RegExp => new RegExp(parts.map(({ source }) => `(?:${source})`).join(''));

/** The tags of an XML element in any letter case, as in `<think>`, `<mm:think>`, `<think:v2>` or `<｜DSML｜invoke a="b">`. */
function element(names: RegExp): { opens: RegExp; closes: RegExp; mayBeWord: true } {
  const name = join(
    /(?:[a-z]{1,8}[:|]| ?[|｜]{1,2} ?[a-z]{2,8} ?[|｜]{1,2} ?|longcat_)?/,
    names,
    /(?::[a-z]{1,12})?/,
  ).source;
  return {
    opens: new RegExp(`<${name}(?:[ \\t](?:[^<>\\n]{0,200}[^<>\\n/])?)?>`, 'i'),
    closes: new RegExp(`</${name}[ \\t]{0,4}>`, 'i'),
    mayBeWord: true,
  };
}

/** A pair of tokens, however its maker spells it: `<|START_ACTION|>`, `<|begin_of_thought|>`, `<｜tool▁call▁begin｜>`. */
function tokens(names: RegExp): { opens: RegExp; closes: RegExp } {
  const name = `(?:${names.source})`;
  const token = (side: string): RegExp =>
    new RegExp(`<[|｜](?:(?:plamo:)?${side}_?(?:of_?)?${name}(?::plamo)?|${name}[▁_:](?:section_)?${side})[|｜]>`, 'i');
  return { opens: token('(?:begin|start|prefix)'), closes: token('(?:end|suffix)') };
}

/** Who speaks, in front of what kind of message it is. The prompt holds this for the first message. */
const SPEAKER = /(?:<\|(?:start|begin)\|>assistant ?|<\|message_model\|>)?/;
/** The end of a header in the style of gpt-oss, such as ` <|constrain|>json<|message|>`. */
const HEADER_END = /[ a-z]{0,16}(?:<\|(?:channel|constrain)\|>[ a-z]{0,32}){0,2}<\|message\|>/;
const TOKEN = /<[|｜]{1,2}\/?[A-Za-z][\w▁:|.-]{2,60}[|｜]{1,2}>/;

/**
 * How each tag in the table begins. Text with none of these never meets the table. A tag that begins with a word is
 * what remains when a server strips the special tokens and leaves the rest.
 */
export const TAG_STARTS = [
  ...'< ◁ 【 \ue200 \x1b ]<] {render_ :contentR'.split(' '),
  ...'[THI [TOOL [/T [BEGIN [END [e~ [cit [oai [web: [post: [page: [file: [attached_'.split(' '),
  ...'assistant analysis commentary to= call: citeturn functools'.split(' '),
];

/** The first format that matches is taken, so a longer tag comes before one that it begins with. */
export const FORMATS: readonly Format[] = [
  // Most models. The endings are those of K2 Horizon and Doubao.
  { holds: 'reasoning', ...element(/think(?:ing|_fast|_faster|_never_used_\w{32})?|thought|reasoning(?:_content)?/) },
  // Claude, and prompts that ask for working notes.
  { holds: 'reasoning', ...element(/antthinking|scratchpad|inner_monologue/) },
  // Mistral, and Kimi VL.
  { holds: 'reasoning', opens: /\[THINK\]|◁think▷/, closes: /\[\/THINK\]|◁\/think▷/, mayBeWord: true },
  // Command, Apertus, Solar Open 2, PLaMo and OpenThinker.
  { holds: 'reasoning', ...tokens(/think(?:ing)?|thought|reasoning|inner/) },
  // Gemma and Kimi K3.
  { holds: 'reasoning', opens: /<\|channel>(?:thought)?|<unused94>thought/, closes: /<channel\|>|<unused95>/ },
  { holds: 'reasoning', opens: /<\|open\|>think<\|sep\|>/, closes: /<\|close\|>think<\|sep\|>/ },
  // gpt-oss, Muse, Solar and Inkling give reasoning a message of its own, and the answer another.
  { holds: 'reasoning', opens: join(SPEAKER, /<\|channel\|>analysis<\|message\|>|to=self<\|message\|>/) },
  { holds: 'reasoning', opens: join(SPEAKER, /<\|(?:think|content_thinking)\|>/), closes: /<\|\/think\|>/ },
  {
    holds: 'reasoning',
    opens: /<\|(?:thinking|thought|reasoning)\|>/,
    closes: /<\|\/(?:thinking|thought|reasoning)\|>/,
  },
  { holds: 'answer', opens: join(SPEAKER, /<\|channel\|>(?:final|commentary)|to=(?:user|commentary)/, HEADER_END) },
  { holds: 'answer', opens: join(SPEAKER, /<\|content(?:_text)?\|>/) },
  { holds: 'answer', opens: /<\|start\|>assistant<\|message\|>|assistantfinal/ },
  // Kimi K3, Command, OpenThinker and Apriel.
  { holds: 'answer', opens: /<\|open\|>response<\|sep\|>|<\|(?:START_RESPONSE|START_TEXT|begin_of_solution)\|>/ },
  { holds: 'answer', opens: /\[BEGIN FINAL RESPONSE\]/ },
  { holds: 'answer', opens: /<final>/, closes: /<\/final>/, mayBeWord: true },

  // Qwen, GLM, MiniMax, DeepSeek, Nemotron, Claude, MiroThinker and many more.
  { holds: 'call', ...element(/(?:tool|function)[_-]?calls?|tool_use|tool_code|use_mcp_tool/) },
  { holds: 'call', ...element(/invoke name=["'][\w.:-]{1,80}["']/), closes: element(/invoke/).closes },
  {
    holds: 'call',
    opens: /<function(?:=[\w.:-]{1,80}| name="[\w.:-]{1,80}")>/,
    closes: /<\/function>/,
    mayBeWord: true,
  },
  {
    holds: 'call',
    opens: /\[TOOL_(?:CALL|REQUEST)\]/,
    closes: /\[(?:\/TOOL_CALL|END_TOOL_REQUEST)\]/,
    mayBeWord: true,
  },
  // DeepSeek, Kimi K2, LFM, Solar, Command, Apertus, InternLM and PLaMo.
  { holds: 'call', ...tokens(/(?:tool|function)[▁_](?:call|request)s?|tools|action/) },
  { holds: 'call', opens: /<｜DSML｜ calls>/, closes: /<\/｜DSML｜ calls>/ },
  // Granite, Phi, Solar, GigaChat and Gemma.
  { holds: 'call', opens: /<\|(?:tool|function)_calls?\|?>/, closes: /<\|\/tool_call\|>|<tool_call\|>/ },
  { holds: 'call', opens: /<\|message_sep\|>\n\nfunction call<\|role_sep\|>/ },
  { holds: 'call', opens: /<start_function_call>/, closes: /<end_function_call>/ },
  // Kimi K3, Inkling, Mistral and FireFunction.
  { holds: 'call', opens: /<\|open\|>tools<\|sep\|>/, closes: /<\|close\|>tools<\|sep\|>/ },
  { holds: 'call', opens: /(?:<\|message_model\|>[\w.-]{0,80})?<\|content_invoke_tool_json\|>/ },
  { holds: 'call', opens: /\[TOOL_CALLS\](?:[\w.-]{1,80}(?:\[CALL_ID\]\w{1,40})?\[ARGS\])?|functools(?=\[)/ },
  // Llama.
  { holds: 'call', opens: /<\|python_(?:tag|start)\|>/, closes: /<\|python_end\|>/, mayBeProgram: true },
  // gpt-oss and Muse: a message with a recipient.
  {
    holds: 'call',
    opens: join(/(?:<\|start\|>[\w.-]{1,80} ?)?(?:<\|channel\|>[a-z]{1,12} )?to=[\w.-]{1,80}/, HEADER_END),
    mayBeProgram: true,
  },
  // gpt-oss, Gemini and Gemma, without their tokens.
  {
    holds: 'call',
    opens:
      /(?:(?:assistant ?(?:commentary |analysis )?|commentary |analysis )to=|to=(?:functions|multi_tool_use)\.)[^\n{<]{1,120}\n?(?=\{)/,
  },
  { holds: 'call', opens: /call:(?:default_api[:.])?[A-Za-z_][\w.-]{0,80}(?=\{)/ },

  { holds: 'result', ...element(/(?:tool|function)_(?:result|response|output)s?/) },
  { holds: 'result', opens: /\[TOOL_RESULTS?\]/, closes: /\[\/TOOL_RESULTS?\]/, mayBeWord: true },
  { holds: 'result', ...tokens(/tool[▁_](?:result|response|output)s?/) },
  { holds: 'result', opens: /<\|tool_(?:result|response)\|?>/, closes: /<tool_response\|>/ },

  // Hunyuan, Granite, Laguna, and the words that begin and end a text for Gemma, Llama 2 and Reka.
  { holds: 'wrapper', ...element(/answer/) },
  { holds: 'wrapper', ...element(/response/) },
  { holds: 'wrapper', ...element(/assistant/) },
  { holds: 'wrapper', opens: /<bos>/, closes: /<eos>|<sep>|<pad>/, mayBeWord: true },

  // OpenAI.
  { holds: 'citation', opens: /【[\w:-]{1,40}†[^】\n]{0,200}】|citeturn\d{1,3}[a-z]{1,12}\d{1,3}(?:turn\w{1,80})?/ },
  { holds: 'citation', opens: /\ue200(?:cite|filecite|navlist)\ue202[^\ue200\ue201\n]{0,380}\ue201/ },
  { holds: 'citation', opens: /(?::contentReference)?\[oaicite:\d{1,3}\](?:\{index=\d{1,3}\})?/ },
  // Gemini, DeepSeek and Perplexity.
  {
    holds: 'citation',
    opens: /\[cite_start\]|\[(?:(?:cite|citation): ?|(?:web|post|page|file|attached_file):)\d[\d, -]{0,60}\]/,
  },
  // Grok.
  { holds: 'citation', opens: /\{render_inline_citation[^{}\n]{1,80}\}|<grok type="render_[^<>\n]{1,80}\/>/ },
  {
    holds: 'citation',
    opens:
      /<grok:render [^<>\n]{1,200}>\s{0,8}(?:<argument [^<>\n]{1,40}>\d{1,4}<\/argument>)?[\s\d]{0,8}<\/grok:render>/,
  },
  // Claude.
  {
    holds: 'citation',
    opens: /<(?:antml:)?cite index="[\d,: -]{1,80}">/,
    closes: /<\/(?:antml:)?cite>/,
    mayBeWord: true,
  },
  // Command and Granite.
  { holds: 'citation', opens: /<\/?co: ?\d[\d,:[\] ]{0,80}>|<\|start_of_cite\|> ?\{document_id: ?\d{1,4}\}/ },
  { holds: 'citation', opens: /<co>/, closes: /<\/co>/, mayBeWord: true },

  // A role's name after a token, as in `<|im_start|>assistant⏎`.
  {
    holds: 'turn',
    opens: join(
      new RegExp(`${TOKEN.source}|<start_of_turn>|<\\|turn>|<seed:bos>|<SPECIAL_\\d{1,3}>`),
      /(?:[Aa]ssistant|model|[Uu]ser|[Ss]ystem)(?:\r?\n|(?=<))/,
    ),
  },
  {
    holds: 'turn',
    opens: /<\|(?:start|begin)\|>assistant|<\|channel\|>[a-z]{1,12}|<\|im_start\|>|<start_of_turn>|<\|turn>/,
    closes: /<\|(?:end|eo[mt](?:_id)?|im_end|endoftext|call|return|end_message)\|>|<｜end▁of▁sentence｜>/,
  },
  { holds: 'turn', closes: /<end_of_(?:turn|sentence|utterance)>|<turn\|>|<seed:eos>|\[e~\[|\[END FINAL RESPONSE\]/ },
  { holds: 'turn', opens: /<s>/, closes: /<\/s>/, mayBeWord: true },

  // Kimi K3 and MiniMax M3 write XML with tokens for its brackets.
  { holds: 'token', opens: /<\|(?:open|close)\|>[^<>\n]{1,200}<\|sep\|>|\]<\]minimax\[>\[/ },
  { holds: 'token', opens: /<seed:(?:bos|pad)>|<[BE]OS_TOKEN>|<(?:SPECIAL_|ctrl|unused|extra_id_)\d{1,4}>/ },
  { holds: 'token', opens: TOKEN },

  // oxlint-disable-next-line no-control-regex
  { holds: 'colour', opens: /\x1b(?:\[[\d;:?]{0,60}[A-Za-z]|\(B|\][^\x07\x1b\n]{0,400}(?:\x07|\x1b\\))/ },
];
