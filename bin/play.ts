import { asyncScheduler, concatMap, delay, from, of, VirtualTimeScheduler } from 'rxjs';
import {
  streamReply,
  type Note,
  type ReplyEvent,
  type ReplyInput,
  type StreamReplyOptions,
  type Target,
} from '../index.js';
import { streamTokens } from '../testing/streamTokens.js';
import { wholeNumber } from './flags.js';
import type { Arrival } from './view/view.js';

export const SPEED_HELP = '  --speed <n>      tokens a second, each of 4 characters (default 60)';

export const readSpeed = (flag: string | undefined): number | undefined => wholeNumber('speed', flag, 1, 1_000_000);

/** Events have no times, so a tool is given a second for each of these. Else a status would be gone before it shows. */
const TAKE_TIME = new Set<ReplyEvent['type']>(['tool_progress', 'tool_end', 'approval']);
const TOOL_STEP_MS = 1000;

interface Pace {
  readonly tokensPerSecond: number | undefined;
  /** Work out the times on a virtual clock. */
  readonly instant: boolean | undefined;
}

/** Streams a reply to a chat as a model would write it, and gives the notes on how it went. */
export async function play(
  reply: readonly ReplyInput[],
  target: Target,
  options: StreamReplyOptions,
  { tokensPerSecond, instant }: Pace,
  show: (arrival: Arrival) => void,
): Promise<Note[]> {
  const notes: Note[] = [];
  const scheduler = instant ? new VirtualTimeScheduler() : asyncScheduler;
  const start = scheduler.now();
  const paced = (input: ReplyInput) => {
    if (typeof input === 'object' && TAKE_TIME.has(input.type)) return of(input).pipe(delay(TOOL_STEP_MS, scheduler));
    const text = typeof input === 'string' ? input : input.type === 'text_delta' && input.text;
    return typeof text === 'string' ? streamTokens(text, { tokensPerSecond }, scheduler) : of(input);
  };
  const shown = from(reply)
    .pipe(concatMap(paced), streamReply(target, { ...options, onNote: (note) => notes.push(note) }, scheduler))
    .forEach((update) => show({ atMs: scheduler.now() - start, size: target.channel.measure(update), ...update }));
  if (scheduler instanceof VirtualTimeScheduler) scheduler.flush();
  await shown;
  return notes;
}
