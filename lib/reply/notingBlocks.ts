import { defer, tap, type OperatorFunction } from 'rxjs';
import type { Note, ReplyEvent } from '../model/index.js';
import { blockNotes, type ConfigKeys } from './blockNotes.js';
import { pipeJoined, type Stage } from './stage.js';

/** Pipes the stages of `blocks` mode and counts what passes them, to say at the end why blocks did not come bit by bit. */
export const notingBlocks =
  (
    stages: readonly Stage[],
    minChars: number,
    keys: ConfigKeys | undefined,
    onNote: (note: Note) => void,
  ): OperatorFunction<ReplyEvent, unknown> =>
  (source) =>
    defer(() => {
      const tally = { tokens: 0, bufferBlocks: 0, coalesceBlocks: 0 };
      const counted = stages.flatMap(({ name, operator }) =>
        name === 'bufferBlocks' || name === 'coalesceBlocks' ? [operator, tap(() => (tally[name] += 1))] : [operator],
      );
      return source.pipe(
        tap(({ type }) => (tally.tokens += type === 'text_delta' ? 1 : 0)),
        pipeJoined(counted),
        tap({ complete: () => blockNotes(tally, minChars, keys).forEach(onNote) }),
      );
    });
