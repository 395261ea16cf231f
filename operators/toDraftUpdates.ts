import { asyncScheduler, isObservable, type Observable, type OperatorFunction, type SchedulerLike } from 'rxjs';
import { BLOCK_SIZES, blockBounds } from '../lib/blocks/options.js';
import { chunkSettings } from '../lib/chunks/options.js';
import { DraftMachine } from '../lib/drafts/draftMachine.js';
import { DEFAULT_DRAFT_BLOCKS, DRAFT_OPTIONS, draftSettings, type DraftOptions } from '../lib/drafts/options.js';
import { readAnswer, type Channel, type Content, type Note, type ReplyInput, type Update } from '../lib/model/index.js';
import type { Gate } from '../lib/support/gate.js';
import { operate } from '../lib/support/operate.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import type { Outlet } from '../lib/support/operate.js';
import { listener, refuse, within, type Options } from '../lib/support/options.js';

export type ToDraftUpdatesOptions = DraftOptions &
  Options<{
    /** Told when a text part is reset after one of its messages has left. */
    onNote: (note: Note) => void;
    /** Subscribed to at the end of each throttle, like the duration of `audit`. No draft is drawn before it emits. */
    ready: Observable<unknown>;
  }>;

const OPTIONS = { ...DRAFT_OPTIONS, onNote: true, ready: true };

/**
 * Shows a reply as one message that grows. Each `Draft` replaces the one before, and a `Message` makes it final.
 *
 * ```text
 * tokens   -a-b-c-----d|     a: 'It ', b: '**gro', c: 'ws', d: '**.'
 *          toDraftUpdates(channel, { throttleMs: 6 })
 * updates  -x-----y----(z|)  drafts x: 'It', y: 'It **grows**'; message z: 'It **grows**.'
 * ```
 *
 * The first draft leaves with the first visible character, or waits for `firstChars`, and later ones at most once per `throttleMs` (1000). None
 * is empty, unchanged, over the limit or shows half-written markup. At the limit and at the end of each text part it
 * emits a `Message` and starts afresh. Those messages are the ones that `chunkText` gives for the part.
 *
 * With `status`, reasoning and running tools show while no answer is being written, in drafts marked `status`. Such a
 * draft never becomes a message. In `progress` mode they are the only drafts. While a tool runs, the status is drawn
 * again every ten seconds.
 *
 * After a `text_reset` the next draft replaces the void one. If none comes in time, a status of `…` does. If some of
 * the part has left as messages, that status comes at once, and its `voids` tells `deliver` to remove them.
 *
 * When the source completes or fails, the text held is emitted first, as a `Message`. Text that an error, `wrapUp` or
 * the token limit cut short ends as its draft would, and at the token limit a line `[…]` follows.
 */
export function toDraftUpdates<C extends Content>(
  channel: Channel<C>,
  options: ToDraftUpdatesOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<ReplyInput, Update<C>> {
  return toDraftUpdatesBehind(undefined, channel, options, scheduler);
}

/** `toDraftUpdates`, as `streamReply` runs it. */
export function toDraftUpdatesBehind<C extends Content>(
  gate: Gate | undefined,
  channel: Channel<C>,
  options: ToDraftUpdatesOptions,
  scheduler: SchedulerLike,
): OperatorFunction<ReplyInput, Update<C>> {
  const chunking = chunkSettings(channel, knownOptions(options, OPTIONS));
  const { ready } = options;
  if (ready !== undefined && !isObservable(ready)) refuse('ready', 'an observable', ready);
  const onNote = listener('onNote', options.onNote);
  const settings = draftSettings(options);
  const blocks = blockBounds(
    { ...within('blocks', options.blocks, (sizes) => knownOptions(sizes, BLOCK_SIZES)), reading: options.reading },
    DEFAULT_DRAFT_BLOCKS,
  );

  return operate<ReplyInput, Update<C>>((outlet) =>
    readAnswer(
      new DraftMachine({ chunking, blocks, onNote, ready, ...settings }, outlet as Outlet<Update>, scheduler, gate),
    ),
  );
}
