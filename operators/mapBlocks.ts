import { concatMap, from, map, of, reduce, take, toArray } from 'rxjs';
import type { MonoTypeOperatorFunction, Observable, ObservableInput } from 'rxjs';
import { checkBlock } from '../lib/blocks/block.js';
import { inTurnUnlessVoid } from '../lib/blocks/inTurnUnlessVoid.js';
import type { Block } from '../lib/model/index.js';
import type { ChangeText } from '../lib/reply/options.js';
import { describeType } from '../lib/support/describe.js';
import { callback } from '../lib/support/options.js';

/** What the reader may be shown of a file, beside its name. */
const FILE_TEXTS = ['standsFor', 'caption'] as const;

/**
 * Changes the text of each block, one block at a time and in order. `change` gets the text and the block's index, and
 * returns a string, a promise of one, or an observable that emits one and completes. Of a file, it gets the caption,
 * and any text that the file stands for.
 *
 * ```text
 * source  -a-b--------c|      each change takes three frames
 * result  ----A--B-------(C|)
 * ```
 *
 * Completion and a source error both wait until the blocks already received have been handed on. If `change` fails or
 * gives anything but one string, the stream fails at once: no block leaves unchanged, since it may hold what `change`
 * was meant to remove.
 *
 * @example
 * source.pipe(bufferBlocks(), mapBlocks((text) => text.replaceAll(secret, '[removed]')));
 */
export function mapBlocks(change: ChangeText): MonoTypeOperatorFunction<Block> {
  callback('The argument of mapBlocks', change);
  return inTurnUnlessVoid((block, index) => {
    const changed = (text: string): Observable<string> =>
      valuesOf(change(text, index)).pipe(take(2), toArray(), map(onlyString));
    const { file, buttons, text, voids } = checkBlock(block);
    if (buttons || voids !== undefined) return of(block);
    if (!file) return changed(text).pipe(map((result) => ({ ...block, text: result })));
    return from(FILE_TEXTS).pipe(
      concatMap((key) => (file[key] ? changed(file[key]).pipe(map((result) => ({ [key]: result }))) : [])),
      reduce((sofar: Block, field) => ({ ...sofar, file: { ...(sofar.file ?? file), ...field } }), block),
    );
  });
}

function valuesOf(result: string | ObservableInput<string>): Observable<unknown> {
  // `from` would take a string apart.
  if (typeof result === 'string') return of(result);
  try {
    return from(result);
  } catch {
    // Not a stream either. `onlyString` explains that better than RxJS does.
    return of(result);
  }
}

function onlyString(values: readonly unknown[]): string {
  const [value] = values;
  if (values.length === 1 && typeof value === 'string') return value;
  const gave = values.length === 0 ? 'no value' : values.length > 1 ? 'several values' : describeType(value);
  throw new TypeError(`The function given to mapBlocks must give one string for each block, but it gave ${gave}.`);
}
