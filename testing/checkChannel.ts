import { VirtualTimeScheduler } from 'rxjs';
import { chunkText } from '../lib/chunks/chunkText.js';
import { CHUNK_OPTIONS, chunkSettings, type ChunkOptions, type ChunkSettings } from '../lib/chunks/options.js';
import type { Channel, Update } from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { refuse, type Options } from '../lib/support/options.js';
import { toDraftUpdates } from '../operators/toDraftUpdates.js';
import { awkwardReplies, MENTION_REPLIES } from './awkwardReplies.js';
import { lossProblems, measureProblems, pingProblems, renderProblems, updateProblems } from './problems.js';
import type { ChannelProblem, Problems } from './problems.js';
import { streamTokens } from './streamTokens.js';

const MOST_TOKENS = 100;

export type CheckChannelOptions = ChunkOptions &
  Options<{
    /** Markdown of your own, to check after the built-in replies. */
    replies: readonly string[];
    /** What notifies people on the platform, such as `/@(all|here)\b/`. It must match nothing that is sent. */
    pings: RegExp;
  }>;

/**
 * Runs awkward replies through `chunkText` and `toDraftUpdates`, and returns the first problem of each kind.
 *
 * @example
 * expect(checkChannel(irc)).toEqual([]);
 */
export function checkChannel(channel: Channel, options: CheckChannelOptions = {}): ChannelProblem[] {
  const chunking = chunkSettings(channel, knownOptions(options, { ...CHUNK_OPTIONS, replies: true, pings: true }));
  const { replies = [], pings } = options;
  if (pings !== undefined && !(pings instanceof RegExp)) refuse('pings', 'a regular expression', pings);
  if (!Array.isArray(replies) || replies.some((reply) => typeof reply !== 'string')) {
    refuse('replies', 'an array of strings', replies);
  }
  const named = [
    ...Object.entries(awkwardReplies(chunking.textChunkLimit)),
    ...Object.entries(pings ? MENTION_REPLIES : {}),
    ...replies.map((text: string, index) => [`replies[${index}]`, text] as const),
  ];

  const found = new Map<string, ChannelProblem>();
  for (const [reply, text] of named) {
    for (const { code, message } of problemsOf(text, chunking, pings)) {
      if (!found.has(code)) found.set(code, { code, reply, message });
    }
  }
  return [...found.values()];
}

function* problemsOf(reply: string, chunking: ChunkSettings, pings: RegExp | undefined): Problems {
  const { channel, ...limits } = chunking;
  try {
    // The splitter relies on `render` and `measure`. If either is broken, its results would only mislead.
    const basics = [...renderProblems(reply, chunking)];
    if (basics.length === 0) basics.push(...measureProblems(reply, chunking));
    if (basics.length > 0) return yield* basics;
    for (const updates of [chunkText(reply, channel, limits), streamed(reply, chunking)]) {
      for (const update of updates) {
        yield* updateProblems(update, chunking);
        if (pings) yield* pingProblems(update, pings);
      }
      const messages = updates.filter(({ type }) => type === 'message');
      yield* lossProblems(reply, messages);
    }
  } catch (error) {
    yield { code: 'threw', message: `${String(error)} (render and measure must take any text, finished or not.)` };
  }
}

function streamed(reply: string, { channel, ...limits }: ChunkSettings): Update[] {
  const scheduler = new VirtualTimeScheduler();
  const updates: Update[] = [];
  const errors: unknown[] = [];
  streamTokens(reply, { tokenChars: Math.ceil(reply.length / MOST_TOKENS) || 1 }, scheduler)
    .pipe(toDraftUpdates(channel, { ...limits, throttleMs: 0 }, scheduler))
    .subscribe({ next: (update) => updates.push(update), error: (error) => errors.push(error) });
  scheduler.flush();
  if (errors.length > 0) throw errors[0];
  return updates;
}
