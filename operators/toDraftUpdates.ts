import { asyncScheduler } from 'rxjs';
import type { OperatorFunction, SchedulerLike } from 'rxjs';
import { blockBounds } from '../lib/blocks.js';
import type { BlockSizes } from '../lib/blocks.js';
import type { Channel } from '../lib/channel.js';
import { checkChunking } from '../lib/chunker.js';
import type { ChunkOptions } from '../lib/chunker.js';
import { Drafter } from '../lib/drafter.js';
import { operate } from '../lib/operate.js';
import { choice, duration } from '../lib/options.js';
import type { Options } from '../lib/options.js';
import { readReply } from '../lib/readReply.js';
import type { ReplyInput, Update } from '../lib/types.js';

export const DEFAULT_DRAFT_BLOCKS = { minChars: 200, maxChars: 800 };

export type DraftOptions = ChunkOptions &
  Options<{
    /** `partial` shows all the text so far. `block` grows by whole blocks. */
    mode: 'partial' | 'block';
    /** The least time between two drafts. */
    throttleMs: number;
    /** The sizes of the blocks, in `block` mode. */
    blocks: BlockSizes;
  }>;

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
 * When the source completes or fails, the text held is emitted first, as a `Message`.
 */
export function toDraftUpdates(
  channel: Channel,
  options: DraftOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<ReplyInput, Update> {
  const chunking = checkChunking(channel, options);
  const byBlocks = choice('mode', options.mode, ['partial', 'block']) === 'block';
  const blocks = blockBounds(options.blocks ?? {}, DEFAULT_DRAFT_BLOCKS);
  const throttleMs = duration('throttleMs', options.throttleMs ?? 1000);

  return operate(({ emit, alarm }) => {
    let drafter: Drafter | undefined;
    let throttled = false;

    const draw = (): void => {
      const content = drafter?.redraw();
      if (content) emit({ type: 'draft', ...content });
      throttled = content !== undefined && throttleMs > 0;
      if (throttled) timer.set(throttleMs);
    };
    const timer = alarm(scheduler, draw);

    return readReply({
      text(text) {
        drafter ??= new Drafter(chunking, byBlocks ? blocks : undefined, emit);
        drafter.write(text);
        if (!throttled) draw();
      },
      signal({ type }) {
        if (type !== 'text_end') return;
        drafter?.end();
        drafter = undefined;
      },
    });
  });
}
