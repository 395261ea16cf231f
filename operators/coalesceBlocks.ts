import { asyncScheduler, type MonoTypeOperatorFunction, type SchedulerLike } from 'rxjs';
import { checkBlock } from '../lib/blocks/block.js';
import { coalesceSettings, type CoalesceBlocksOptions } from '../lib/blocks/coalesceOptions.js';
import { joinBlocks } from '../lib/blocks/joinBlocks.js';
import { openParts, type Block } from '../lib/model/index.js';
import { operate } from '../lib/support/operate.js';

/**
 * Merges blocks that come close together, so that a fast model does not send a burst of small messages. A merge undoes
 * the cut between two blocks exactly. Blocks that were never one text are joined by a blank line, unless the later
 * text can still be reset when they leave.
 *
 * ```text
 * blocks  -a-b-c------d-|
 *         coalesceBlocks({ minChars: 0, idleMs: 3 })
 * merged  --------x-----(d|)  x: a, b and c
 * ```
 *
 * The text held leaves when the next block would take it past `maxChars` (2000), when `idleMs` (1000) passes while it
 * has `minChars` (800) or ends a text part, or when its oldest block has waited `maxWaitMs` (5000). A file or
 * a block of buttons is never merged or held, and the text before it leaves first.
 *
 * When the source completes or fails, the text held is emitted first.
 */
export function coalesceBlocks(
  options: CoalesceBlocksOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): MonoTypeOperatorFunction<Block> {
  const { minChars, maxChars, idleMs, maxWaitMs } = coalesceSettings(options);

  return operate(({ emit, alarm }) => {
    let held: Block | undefined;
    let holdsLast = false;
    let deadline = 0;
    /** If `held` has several text parts: the newest, and those before it. */
    let parts: [earlier: Block, newest: Block] | undefined;
    /** The newest part of which some text has left. */
    let sentPart: number | undefined;

    const flush = (): void => {
      timer.clear();
      if (held) {
        sentPart = newestPartOf(held);
        // A reset removes whole messages, so a part that is still open must not share one with an earlier part.
        for (const block of parts && openParts(held) ? parts : [held]) emit(block);
      }
      held = parts = undefined;
      holdsLast = false;
    };
    const timer = alarm(scheduler, flush);

    const reset = (block: Block): void => {
      if (held && newestPartOf(held) === block.voids) [held, parts] = [parts?.[0], undefined];
      if (sentPart === block.voids) emit(block);
    };

    const next = (block: Block): void => {
      if (checkBlock(block).voids !== undefined) return reset(block);
      if (block.file || block.buttons) {
        flush();
        return emit(block);
      }
      if (block.text.trim() === '') {
        // An operator may have emptied it, but it can still end a text part.
        if (!held || !block.last) return;
        const { cut: _cut, ...uncut } = held;
        held = { ...uncut, last: true };
      } else {
        const joined = held && joinBlocks(held, block);
        if (joined && joined.text.length > maxChars) flush();
        if (!held) deadline = scheduler.now() + maxWaitMs;
        if (held && (held.last || newestPartOf(held) !== newestPartOf(block))) parts = [held, block];
        else if (parts) parts[1] = joinBlocks(parts[1], block);
        held = (held && joined) ?? block;
      }
      holdsLast ||= block.last === true;
      const ready = holdsLast || held.text.length >= minChars;
      timer.set(Math.max(0, Math.min(deadline - scheduler.now(), ready ? idleMs : Infinity)));
    };

    return { next, flush };
  });
}

const newestPartOf = ({ seam }: Block): number | undefined => seam?.at(-1)?.part;
