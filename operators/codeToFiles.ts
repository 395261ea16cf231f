import type { OperatorFunction } from 'rxjs';
import { CHUNK_OPTIONS, chunkSettings, type ChunkOptions } from '../lib/chunks/options.js';
import { filterReply } from '../lib/filters/filterReply.js';
import { LongCodeFilter } from '../lib/filters/longCodeFilter.js';
import type { Channel, ReplyEvent, ReplyInput } from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';

/**
 * Turns each fenced code block that fits no message of the channel into a file named for its language, such as `code.py`.
 *
 * ```text
 * tokens  -a-b-c----|     a: 'Run:\n', b: a fence and long code, c: its closing fence
 *         codeToFiles(channel)
 * events  -A---(tF)-(m|)  A: text 'Run:\n', t: text_end, F: the file, m: message_end
 * ```
 *
 * Every fenced block is held until it ends. One that a stop or an error cuts short stays text.
 */
export function codeToFiles(channel: Channel, options: ChunkOptions = {}): OperatorFunction<ReplyInput, ReplyEvent> {
  const limits = chunkSettings(channel, knownOptions(options, CHUNK_OPTIONS));
  return filterReply((pass) => new LongCodeFilter(pass, limits));
}
