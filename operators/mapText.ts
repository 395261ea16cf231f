import { concatMap, defer, map, of, type Observable, type OperatorFunction } from 'rxjs';
import { fileBlock } from '../lib/blocks/block.js';
import { inTurnUnlessVoid } from '../lib/blocks/inTurnUnlessVoid.js';
import { PART_GAP } from '../lib/blocks/joinBlocks.js';
import { blockBounds, BREAK_ON } from '../lib/blocks/options.js';
import { readPassages, type TextPassage } from '../lib/blocks/passages.js';
import { withSources } from '../lib/blocks/sourcePlaces.js';
import { DEFAULT_DRAFT_BLOCKS } from '../lib/drafts/options.js';
import type { ReadingOptions } from '../lib/markdown/rules/index.js';
import type { ReplyEvent, ReplyFile, ReplyInput, Signal } from '../lib/model/index.js';
import type { ChangeText } from '../lib/reply/options.js';
import type { Gate } from '../lib/support/gate.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { operate } from '../lib/support/operate.js';
import { callback, choice, type Options } from '../lib/support/options.js';
import { mapBlocks } from './mapBlocks.js';

export type MapTextOptions = ReadingOptions &
  Options<{
    /** A passage ends at the first paragraph break at or past this length. Default: 200. */
    minChars: number;
    /** With `message_end`, a passage is all the text up to that, a tool call or a file, whatever `minChars` says. */
    breakOn: (typeof BREAK_ON)[number];
  }>;

/**
 * Changes the text passage by passage, before anything has cut it, and gives events again. A passage is whole
 * paragraphs, lists, tables and code blocks, or a file's caption. Other events keep their place, and a source its place in
 * the text. Reasoning becomes `…`, so that no status shows what `change` has not seen.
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
  const { minChars, breakOn, reading } = knownOptions(options, { minChars: true, reading: true, breakOn: true });
  const isWhole = choice('breakOn', breakOn, BREAK_ON) === 'message_end';
  // With no upper bound no cut falls inside a block, so a blank line undoes each.
  const bounds = blockBounds(
    { minChars: isWhole ? Infinity : minChars, maxChars: Infinity, reading },
    DEFAULT_DRAFT_BLOCKS,
  );

  return (source) =>
    defer(() => {
      let index = 0;
      const changeBlock = mapBlocks((text) => change(text, index++));
      const changedFile = (given: ReplyFile): Observable<ReplyEvent> =>
        of(fileBlock(given)).pipe(
          changeBlock,
          map(({ file = given }) => ({ type: 'file', file })),
        );
      const changed = (passage: TextPassage): Observable<ReplyEvent> =>
        of(passage).pipe(
          changeBlock,
          concatMap(({ text }) =>
            withSources(passage.text + PART_GAP, text.trim() === '' ? '' : text + PART_GAP, passage.sources ?? []),
          ),
        );
      return source.pipe(
        operate<ReplyInput, TextPassage | Signal>(({ emit }) => readPassages(bounds, isWhole, emit, gate)),
        inTurnUnlessVoid((value) => {
          if (value.type === undefined) return changed(value);
          return value.type === 'file' ? changedFile(value.file) : of(value);
        }),
      );
    });
}
