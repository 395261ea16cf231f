import { defer, filter, map, of, type Observable, type OperatorFunction } from 'rxjs';
import { BlockCutter } from '../lib/blocks/blockCutter.js';
import { inTurnUnlessVoid } from '../lib/blocks/inTurnUnlessVoid.js';
import { PART_GAP } from '../lib/blocks/joinBlocks.js';
import { blockBounds } from '../lib/blocks/options.js';
import { DEFAULT_DRAFT_BLOCKS } from '../lib/drafts/options.js';
import { readAnswer } from '../lib/model/index.js';
import type { Block, MessageEnd, ReplyEvent, ReplyInput, Signal } from '../lib/model/index.js';
import type { ChangeText } from '../lib/reply/options.js';
import type { Gate } from '../lib/support/gate.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { operate } from '../lib/support/operate.js';
import { callback, type Options } from '../lib/support/options.js';
import { mapBlocks } from './mapBlocks.js';

export type MapTextOptions = Options<{
  /** A passage ends at the first paragraph break at or past this length. Default: 200. */
  minChars: number;
}>;

/**
 * `mapBlocks` for a draft: it changes the text passage by passage, and gives events again. A passage is whole
 * paragraphs, lists, tables and code blocks. Other events keep their place, but reasoning becomes `…`, so that no
 * status shows what `change` has not seen.
 *
 * ```text
 * tokens  -a-b-c-|       a: 'One.', b: '\n\nTwo', c: '.'
 *         mapText(shout, { minChars: 0 })
 * events  ---X---(Ytm|)  X: text 'ONE.\n\n', Y: text 'TWO.\n\n', t: text_end, m: message_end
 * ```
 *
 * Completion and a source error wait for the text before them. If `change` fails, the stream fails at once.
 */
export function mapText(change: ChangeText, options: MapTextOptions = {}): OperatorFunction<ReplyInput, ReplyEvent> {
  return mapTextBehind(undefined, change, options);
}

/** `mapText`, as `streamReply` runs it. */
export function mapTextBehind(
  gate: Gate | undefined,
  change: ChangeText,
  options: MapTextOptions,
): OperatorFunction<ReplyInput, ReplyEvent> {
  callback('The argument of mapText', change);
  const toPassages = passages(knownOptions(options, { minChars: true }), gate);

  return (source) =>
    defer(() => {
      let index = 0;
      const changed = (block: Block): Observable<ReplyEvent> =>
        of(block).pipe(
          mapBlocks((text) => change(text, index++)),
          filter(({ text }) => text.trim() !== ''),
          map(({ text }) => ({ type: 'text_delta', text: text + PART_GAP })),
        );
      return source.pipe(
        toPassages,
        inTurnUnlessVoid((value) => (value.type === undefined ? changed(value) : of(value))),
      );
    });
}

function passages({ minChars }: MapTextOptions, gate: Gate | undefined): OperatorFunction<ReplyInput, Block | Signal> {
  // With no upper bound no cut falls inside a block, so a blank line undoes each.
  const bounds = blockBounds({ minChars, maxChars: Infinity }, DEFAULT_DRAFT_BLOCKS);

  return operate(({ emit }) => {
    const cutter = new BlockCutter(bounds, emit, gate);
    let isReasoning = false;

    return readAnswer({
      text(text) {
        isReasoning = false;
        cutter.text(text);
      },
      signal(event) {
        const { type } = event;
        cutter.signal(event);
        // The text already shows how it was cut short, so its ends are plain ones.
        if (type === 'text_end') emit({ type });
        else if (type === 'message_end') emit(withoutFinish(event));
        else if (type !== 'reasoning_delta') emit(event);
        else if (!isReasoning) emit({ type, text: '…' });
        isReasoning = type === 'reasoning_delta';
      },
    });
  });
}

const withoutFinish = ({ finish: _finish, timedOut: _timedOut, ...event }: MessageEnd): MessageEnd => event;
