import { tap } from 'rxjs';
import type { Note, ReplyEvent } from '../model/index.js';
import { observe } from '../support/join.js';
import { blockNotes, type ConfigKeys } from './blockNotes.js';
import type { Stage } from './stage.js';

/**
 * The operators of `blocks` mode, for one subscription. What passes them is counted, to say at the end why blocks did not
 * come bit by bit.
 */
export function notingBlocks(
  stages: readonly Stage[],
  minChars: number,
  keys: ConfigKeys | undefined,
  onNote: (note: Note) => void,
): Stage['operator'][] {
  const tally = { tokens: 0, bufferBlocks: 0, coalesceBlocks: 0 };
  return [
    observe(({ type }: ReplyEvent) => (tally.tokens += type === 'text_delta' ? 1 : 0)),
    ...stages.flatMap(({ name, operator }) =>
      name === 'bufferBlocks' || name === 'coalesceBlocks' ? [operator, tap(() => (tally[name] += 1))] : [operator],
    ),
    tap({ complete: () => blockNotes(tally, minChars, keys).forEach(onNote) }),
  ];
}
