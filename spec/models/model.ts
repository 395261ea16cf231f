// Writes a model of about 250 kB that recites a script, whatever it is asked. It is a Llama with one block whose
// attention and feed-forward weights are zero, so each token alone decides the next.
import { float, gguf, int, list, text, uint } from './gguf.js';

/** A token's text, or one byte of a character. No two in a script may be the same. */
export type Piece = string | number;

export interface Script {
  readonly pieces: readonly Piece[];
  /** After the last piece it begins again, and never ends. */
  readonly repeats?: boolean;
}

export const CONTEXT = 65_536;
const WIDTH = 64;
/** Large enough that no sampler picks another token. */
const CERTAIN = 10;

const TOKEN_TYPE = { normal: 1, unknown: 2, control: 3, userDefined: 4, byte: 6 };
const SPECIAL = ['<unk>', '<s>', '<|im_end|>'];
const END = 2;

/** ChatML with reasoning and tool calls. llama.cpp works out its parsers from this. */
const TEMPLATE = `{%- if tools %}{{ '<|im_start|>system\\n' + tools | tojson + '<|im_end|>\\n' }}{% endif %}
{%- for message in messages %}
  {{- '<|im_start|>' + message.role + '\\n' }}
  {%- if message.reasoning_content %}{{ '<think>' + message.reasoning_content + '</think>' }}{% endif %}
  {{- message.content or '' }}
  {%- for call in message.tool_calls or [] %}
    {{- '<tool_call>{"name": "' + call.function.name + '", "arguments": ' + call.function.arguments | tojson + '}</tool_call>' }}
  {%- endfor %}
  {{- '<|im_end|>\\n' }}
{%- endfor %}
{%- if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}`;

export function writeModel({ pieces, repeats }: Script): Buffer {
  if (new Set(pieces).size < pieces.length || pieces.length >= WIDTH)
    throw new RangeError(`A script needs fewer than ${WIDTH} pieces, all different.`);
  const words = pieces.filter((piece) => typeof piece === 'string');
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
  const tokens = [...SPECIAL, ...bytes, ...words.map((word) => word.replaceAll(' ', '▁'))];
  const types = [
    TOKEN_TYPE.unknown,
    TOKEN_TYPE.control,
    TOKEN_TYPE.control,
    ...bytes.map(() => TOKEN_TYPE.byte),
    // Real models have one token for a tag such as <think>.
    ...words.map((word) => (/^<\/?\w+>$/.test(word) ? TOKEN_TYPE.userDefined : TOKEN_TYPE.normal)),
  ];
  const ids = pieces.map((piece) => SPECIAL.length + (typeof piece === 'number' ? piece : 256 + words.indexOf(piece)));

  // The script's kth piece lies on axis k, and every other token on axis 0. Axis k points at the piece that follows.
  const embedding = new Float32Array(tokens.length * WIDTH);
  const output = new Float32Array(tokens.length * WIDTH);
  for (const id of tokens.keys()) embedding[id * WIDTH + ids.indexOf(id) + 1] = 1;
  for (const [axis, id] of [...ids, repeats ? ids[0]! : END].entries()) output[id * WIDTH + axis] = CERTAIN;

  const zeros = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  const ones = ['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'];
  return gguf(
    {
      'general.architecture': text('llama'),
      'general.file_type': uint(0),
      'llama.block_count': uint(1),
      'llama.context_length': uint(CONTEXT),
      'llama.embedding_length': uint(WIDTH),
      'llama.feed_forward_length': uint(WIDTH),
      'llama.attention.head_count': uint(1),
      'llama.attention.head_count_kv': uint(1),
      'llama.attention.layer_norm_rms_epsilon': float(1e-5),
      'tokenizer.ggml.model': text('llama'),
      'tokenizer.ggml.tokens': list(tokens.map(text)),
      'tokenizer.ggml.scores': list(tokens.map(() => float(0))),
      'tokenizer.ggml.token_type': list(types.map(int)),
      'tokenizer.ggml.unknown_token_id': uint(0),
      'tokenizer.ggml.bos_token_id': uint(1),
      'tokenizer.ggml.eos_token_id': uint(END),
      'tokenizer.chat_template': text(TEMPLATE),
    },
    [
      { name: 'token_embd.weight', shape: [WIDTH, tokens.length], values: embedding },
      { name: 'output.weight', shape: [WIDTH, tokens.length], values: output },
      ...ones.map((name) => ({ name: `${name}.weight`, shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) })),
      ...zeros.map((name) => ({
        name: `blk.0.${name}.weight`,
        shape: [WIDTH, WIDTH],
        values: new Float32Array(WIDTH * WIDTH),
      })),
    ],
  );
}
