import { asyncScheduler, type OperatorFunction, type SchedulerLike } from 'rxjs';
import { blockBounds } from '../lib/blocks/options.js';
import { chunkSettings } from '../lib/chunks/options.js';
import { DraftMachine } from '../lib/drafts/draftMachine.js';
import { DEFAULT_DRAFT_BLOCKS, draftSettings, type DraftOptions } from '../lib/drafts/options.js';
import { readReply, type Channel, type Content, type ReplyInput, type Update } from '../lib/model/index.js';
import { operate, type Outlet } from '../lib/support/operate.js';

/**
 * Shows a reply as one message that grows. Each `Draft` replaces the one before, and a `Message` makes it final.
 *
 * ```text
 * tokens   -a-b-c-----d|     a: 'It ', b: '**gro', c: 'ws', d: '**.'
 *          toDraftUpdates(channel, { throttleMs: 6 })
 * updates  -x-----y----(z|)  drafts x: 'It', y: 'It **grows**'; message z: 'It **grows**.'
 * ```
 *
 * The first draft leaves with the first visible character, and later ones at most once per `throttleMs` (1000). None
 * is empty, unchanged, over the limit or shows half-written markup. At the limit and at the end of each text part it
 * emits a `Message` and starts afresh. Those messages are the ones that `chunkText` gives for the part.
 *
 * With `status`, reasoning and running tools show while no answer is being written, in drafts marked `status`. Such a
 * draft never becomes a message. In `progress` mode they are the only drafts.
 *
 * After a `text_reset` the next draft replaces the void one. If none comes in time, a status of `…` does.
 *
 * When the source completes or fails, the text held is emitted first, as a `Message`.
 */
export function toDraftUpdates<C extends Content>(
  channel: Channel<C>,
  options: DraftOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<ReplyInput, Update<C>> {
  const chunking = chunkSettings(channel, options);
  const settings = draftSettings(options);
  const blocks = blockBounds(options.blocks ?? {}, DEFAULT_DRAFT_BLOCKS);

  return operate((outlet) =>
    readReply(new DraftMachine({ chunking, blocks, ...settings }, outlet as Outlet<Update>, scheduler)),
  );
}
