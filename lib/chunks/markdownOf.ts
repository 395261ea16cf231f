import type { Reading } from '../markdown/document/reading.js';
import { endOf, restOf } from '../markdown/parse/line.js';
import { readLines } from '../markdown/parse/lineReader.js';
import { readingOf } from '../markdown/rules/index.js';
import { withoutLastWord } from '../markdown/write/finishedLook.js';
import { pieceOf } from '../markdown/write/piece.js';
import { writePiece } from '../markdown/write/writePiece.js';
import type { MarkdownOptions, Stretch, Update } from '../model/index.js';
import { textBehind } from './textBehind.js';
import { originOf } from './origin.js';

/** Updates that follow one another in one text. */
interface Run {
  /** What the first of them shows, which is all that is needed of a run of one. */
  readonly markdown: string;
  /** The text part up to where they begin, if they were cut from one and all its earlier messages are at hand. */
  readonly earlier: string | undefined;
  readonly stretches: Stretch[];
  readonly reading: Reading;
}

/** The Markdown that some updates show. The pieces of one text are joined as they were, and others by a blank line. */
export function markdownOf(updates: readonly Update[], { endsSettled, after = [] }: MarkdownOptions = {}): string {
  const runs: Run[] = [];
  let textSoFar: string | undefined;
  let end: number | undefined;

  [...after, ...updates].forEach((update, index, all) => {
    const origin = originOf(update);
    const isPartial = endsSettled && index === all.length - 1;
    const stretch = isPartial ? undefined : origin?.stretch;
    const goesOn = stretch?.opener !== undefined && stretch.start === end && textSoFar !== undefined;
    const earlier = goesOn ? textSoFar : stretch && stretch.opener === undefined ? '' : undefined;
    textSoFar = stretch && earlier !== undefined ? earlier + stretch.text : undefined;
    end = stretch && stretch.start + stretch.text.length;
    if (index < after.length) return;

    const run = runs.at(-1);
    if (run && goesOn) return void run.stretches.push(stretch);
    const whole = textBehind(update) ?? origin?.markdown ?? update.text;
    const reading = readingOf(origin?.reading);
    const markdown = isPartial ? writePiece(withoutLastWord(pieceOf(whole, reading), reading)) : whole;
    runs.push({ markdown, reading, earlier, stretches: stretch ? [stretch] : [] });
  });
  return runs
    .map(writeRun)
    .filter((text) => text !== '')
    .join('\n\n');
}

function writeRun({ markdown, reading, earlier = '', stretches }: Run): string {
  if (stretches.length < 2) return markdown;
  const [{ opener }, { closer }] = [stretches[0] as Stretch, stretches.at(-1) as Stretch];
  const text = earlier + stretches.map((stretch) => stretch.text).join('');
  if (opener === undefined && closer === undefined) return text;

  // The text is read from its start, to learn which list or code block the run begins and ends in.
  const from = earlier.length;
  const lines = readLines(text, reading).filter((line) => endOf(line) > from || line.offset >= from);
  const [first] = lines;
  if (first && first.offset < from) {
    const cutAt = from - first.offset;
    const space = first.kind === 'code' ? 0 : first.text.slice(cutAt).search(/\S|$/);
    lines[0] = restOf(first, cutAt, cutAt + space);
  }
  return writePiece({
    lines,
    before: opener === undefined ? undefined : { opener },
    after: closer === undefined ? undefined : closer === '' ? {} : { closer },
    plain: false,
  });
}
