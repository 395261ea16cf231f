import { pipe } from 'rxjs';
import type { OperatorFunction, SchedulerLike } from 'rxjs';
import { bufferBlocks, chunkForChannel, coalesceBlocks, humanDelay, toDraftUpdates } from '../../index.js';
import type { Channel, ReplyInput, Update } from '../../index.js';

export const MODES = ['draft', 'blocks', 'final'] as const;

export interface PipelineOptions {
  readonly channel: Channel;
  readonly mode: (typeof MODES)[number];
  readonly textChunkLimit: number;
  readonly throttleMs: number | undefined;
}

/** The operators that a bot would put between its model and its chat. */
export function pipeline(
  { channel, mode, textChunkLimit, throttleMs }: PipelineOptions,
  scheduler: SchedulerLike,
): OperatorFunction<ReplyInput, Update> {
  switch (mode) {
    case 'draft':
      return toDraftUpdates(channel, { textChunkLimit, throttleMs }, scheduler);
    case 'blocks':
      return pipe(
        bufferBlocks({ maxChars: Math.min(1200, textChunkLimit), maxCodeChars: textChunkLimit }),
        coalesceBlocks({ maxChars: Math.min(2000, textChunkLimit) }, scheduler),
        chunkForChannel(channel, { textChunkLimit }),
        // Every pause is the average one, so that two replays can be compared.
        humanDelay({ random: () => 0.5 }, scheduler),
      );
    case 'final':
      return pipe(
        bufferBlocks({ minChars: Infinity, breakOn: 'message_end' }),
        chunkForChannel(channel, { textChunkLimit }),
      );
  }
}
