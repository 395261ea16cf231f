import { bestCut, strands } from './bestCut.js';
import { cutPlain } from './cutInside.js';
import { endOf, isBlank, Rank } from './line.js';
import { cutBefore } from './passage.js';
import type { Cut, Passage, Waiting } from './passage.js';
import { Prose } from './prose.js';
import { gapAt, sentenceEnds } from './textBreaks.js';

/** Reads a passage until it finds an early break, outgrows its bounds or ends, and returns the cut to make. */
export function* findCut(passage: Passage): Waiting<Cut> {
  const { reader, bounds, first, start } = passage;
  const { early, load } = bounds;
  if ((passage.before?.plainUntil ?? 0) > start) return yield* cutPlain(passage, start + bounds.maxChars);

  const ripe = start + (early?.minChars ?? Infinity);
  const bySentence = early?.rank === Rank.sentence;
  // Rendering can make text several times larger, so a rendered piece is weighed well before its source is too long.
  let reach = start + Math.floor(load ? bounds.maxChars / 3 : bounds.maxChars);
  let lineReach = first + bounds.maxLines;
  // Half a link weighs more than all of it, so a rendered piece is weighed at the end of a line if one is near.
  const slack = load ? passage.lookahead : 0;

  for (let index = first; ; index += 1) {
    while (reader.awaits(index)) yield;
    const line = reader.lines[index];
    if (!line) return yield* verified(passage, { ...cutBefore(index), joint: undefined });
    if (isBlank(line)) continue;

    const before = line.offset > ripe ? earlyCutBefore(passage, index, ripe) : undefined;
    if (before) return yield* verified(passage, before);

    for (let searched = 0; ;) {
      const grows = reader.grows(index);
      if (bySentence && line.kind === 'text' && endOf(line) > ripe) {
        const sentence = earlySentenceCut(passage, index, Math.max(searched, ripe - line.offset), reach - line.offset);
        if (sentence) return yield* verified(passage, sentence);
        searched = line.text.slice(0, reach - line.offset).trimEnd().length - 1;
      }
      const due = index >= lineReach ? line.offset + line.at : Math.max(reach, line.offset + line.at);
      if ((endOf(line) <= reach && index < lineReach) || (grows && endOf(line) <= due + slack)) {
        if (!grows) break;
        yield bySentence ? undefined : due;
        continue;
      }
      const at = Math.min(line.text.length, due + slack + 1 - line.offset);
      const probe = { ...cutBefore(index), at };
      const weight = passage.load(probe);
      if (weight > 1) return yield* bestCut(passage, probe);
      const used = line.offset + at - start;
      reach = start + used + Math.floor(stride(used, weight, bounds.maxChars));
      lineReach = Math.max(lineReach, index + 1 + ((index - first) >> 3));
    }
  }
}

/** How much more to read before weighing again: about what should fill the message, within bounds that keep it linear. */
const stride = (used: number, weight: number, maxChars: number): number =>
  Math.min(Math.max(used / weight - used, used / 16), Math.max(maxChars / 3, used / 2));

function* verified(passage: Passage, cut: Cut): Waiting<Cut> {
  return passage.load(cut) <= 1 ? cut : yield* bestCut(passage, cut);
}

function earlyCutBefore(passage: Passage, at: number, ripe: number): Cut | undefined {
  // A table is known only at its second line.
  const index = passage.line(at).kind === 'delimiter' ? at - 1 : at;
  const line = passage.line(index);
  if (index <= passage.first || line.rank < (passage.bounds.early?.rank ?? Infinity)) return undefined;
  const cut = cutBefore(index);
  if (passage.offsetOf(cut) < ripe) return undefined;
  if (line.rank > Rank.line) return strands(passage, index) ? undefined : cut;
  return line.kind === 'text' ? earlyCutInParagraph(passage, index, line.at) : undefined;
}

/** The first sentence end in a line that lies between the indexes `from` and `to`. */
function earlySentenceCut(passage: Passage, index: number, from: number, to: number): Cut | undefined {
  const line = passage.line(index);
  if (line.text[line.at] === '|') return undefined;
  const text = line.text.slice(0, Math.max(0, to + 1));
  for (const end of sentenceEnds(text, Math.max(line.at, from - 16))) {
    const cut = end >= from ? earlyCutInParagraph(passage, index, gapAt(text, end).resume) : undefined;
    if (cut) return cut;
  }
  return undefined;
}

/** A cut before character `resume` of a line, if no span may be open there. It reads nothing past that character. */
function earlyCutInParagraph(passage: Passage, index: number, resume: number): Cut | undefined {
  const { leaf, offset } = passage.line(index);
  let first = index;
  while (first > passage.first && passage.line(first - 1).leaf === leaf) first -= 1;
  const prose = new Prose(passage, first, index + 1, offset + resume + 1);
  if (passage.spans.settled < offset + resume) prose.parse(false);
  return prose.cutAt(offset + resume - prose.offset, false);
}
