import { contentOf, endOf, isBlank, isSolid, Rank, type Line, type LineKind } from '../parse/line.js';
import { cutBetweenRows, cutCodeLine, cutPlain, cutProse } from './cutInside.js';
import { lastBetweenLines } from './lastFitting.js';
import { cutBefore, endAt, type Cut, type Passage, type Waiting } from './passage.js';

const BOLD_TITLE = /^\*\*[^*]{1,100}(?<![.!?。！？])\*\*[:：]?\s*$/;
const LEADING = new Set<LineKind>(['heading', 'underline', 'rule', 'marker']);
const LEAD_IN = /[:：]\**\s{0,4}$/;
/** Enough of a line's end to hold a lead-in, so that a long line is not searched. */
const LEAD_IN_LENGTH = 8;
const LONGEST_LABEL = 500;
const SENTENCE_END = /[.!。！।][*_)"”]{0,4}\s{0,4}$/;
/** A block's source may be this much longer than what is sent, by its indentation or its padding. */
const SOURCE_EXCESS = 1.1;

const endsInColon = ({ text }: Line): boolean => LEAD_IN.test(text.slice(-LEAD_IN_LENGTH));

/** Whether a line means nothing without the block after it: a heading, a rule, a list marker or a title in bold. */
function leadsOn(line: Line): boolean {
  if (line.kind !== 'text') return LEADING.has(line.kind);
  const alone = line.offset === line.leaf.start && line.kept === line.containers.length;
  return alone && line.text[line.at] === '*' && BOLD_TITLE.test(contentOf(line));
}

/** Whether the first line is the label of a list that the second begins: `You will need:`, or an item over its sub-items. */
function labels(line: Line, { containers, kept, offset }: Line): boolean {
  const item = containers[kept];
  if (typeof item !== 'object' || item.id !== item.list.id) return false;
  // An unindented line under an item belongs to that item if the numbers go on, or a blank line follows.
  const isUnderItem = line.rank === Rank.nested && line.containers.length === 0 && !endsInColon(line);
  if (isUnderItem && ((item.numbers?.written ?? 1) > 1 || offset > endOf(line) + 1)) return false;
  return line.kind === 'text' && !line.fragment && line.text.length <= LONGEST_LABEL && !SENTENCE_END.test(line.text);
}

/** Whether a cut before line `index` would part a heading or the like from what it announces. */
export function strands(passage: Passage, index: number): boolean {
  const before = passage.line(passage.contentBefore(index));
  const next = passage.lines[index];
  return leadsOn(before) || (next !== undefined && labels(before, next));
}

/** The best cut in a passage that does not fit up to `over`. */
export function* bestCut(passage: Passage, over: Cut): Waiting<Cut> {
  const limit = passage.offsetOf(over);
  const halfway = (passage.start + limit) / 2;
  const between = cutBetweenBlocks(passage, over.index, halfway);
  if (between) return between;

  // What is left is one block that is too large, perhaps under headings.
  const afterHeadings = lastBetweenLines(passage, over.index, (line) => line.rank >= Rank.nested);
  const index = afterHeadings?.index ?? passage.first;
  const { leaf } = passage.line(index);
  const inside = yield* (isSolid(leaf) ? cutSolid : cutText)(passage, over, afterHeadings);
  // Reading ahead can find a table where there seemed to be a paragraph, or the end of a block that fits.
  if (passage.line(index).leaf !== leaf) return yield* bestCut(passage, over);
  const cut = cutBetweenBlocks(passage, over.index, halfway) ?? inside ?? afterHeadings;
  if (cut) return cut;
  if (leaf.kind !== 'table' || hasRoomForRows(passage, over)) return yield* cutPlain(passage, limit);
  // Its header cannot be repeated, so the table goes on as lines of text.
  leaf.kind = 'paragraph';
  return yield* bestCut(passage, over);
}

function* cutText(passage: Passage, over: Cut, afterHeadings: Cut | undefined): Waiting<Cut | undefined> {
  const index = afterHeadings?.index ?? passage.first;
  const { kind } = passage.line(index);
  if (kind === 'rule' || kind === 'marker' || (afterHeadings && kind !== 'text')) return undefined;
  return yield* cutProse(passage, index, passage.offsetOf(over));
}

function* cutSolid(passage: Passage, over: Cut, afterHeadings: Cut | undefined): Waiting<Cut | undefined> {
  if (afterHeadings && (yield* fitsWhole(passage.from(afterHeadings.index)))) return afterHeadings;
  const limit = passage.offsetOf(over);
  const between = cutBetweenRows(passage, over.index, (passage.start + limit) / 2) ?? afterHeadings;
  if (between) return between;

  const body = firstOfBody(passage, over);
  if (body === undefined || passage.line(body).kind === 'code') {
    const inLine = body === undefined ? undefined : yield* cutCodeLine(passage, body, limit);
    return inLine ?? (yield* cutOffBlankLines(passage, over));
  }
  const inRow = yield* cutProse(passage, body, limit);
  return inRow ?? (body > passage.first && hasRoomForRows(passage, over) ? cutBefore(body) : undefined);
}

/** Blank lines that leave no room for the code after them go as at any cut. The next piece opens the fence again. */
function* cutOffBlankLines(passage: Passage, over: Cut): Waiting<Cut | undefined> {
  const { kind, leaf } = passage.line(passage.first);
  const next = passage.first + 1;
  if (kind !== 'fenceStart' || next >= over.index || !isBlank(passage.line(next))) return undefined;
  const ifItFits = (cut: Cut): Cut | undefined => (passage.load(cut) <= 1 ? cut : undefined);
  for (let index = next; ; index += 1) {
    while (passage.reader.awaits(index)) yield;
    const line = passage.lines[index];
    if (line?.leaf !== leaf) return ifItFits({ ...cutBefore(next), joint: { endsEmptyFence: true } });
    if (isBlank(line)) continue;
    const least = { ...cutBefore(index), at: line.kind === 'code' ? line.at + 1 : line.text.length };
    return passage.from(index).load(least) <= 1 ? ifItFits(cutBefore(next)) : undefined;
  }
}

/** The index of the first row or line of code in the block that a passage begins with. */
function firstOfBody(passage: Passage, over: Cut): number | undefined {
  const { leaf } = passage.line(passage.first);
  for (let index = passage.first; index <= over.index && passage.lines[index]?.leaf === leaf; index += 1) {
    if (isBody(passage.line(index))) return index;
  }
  return undefined;
}

function hasRoomForRows(passage: Passage, over: Cut): boolean {
  const index = firstOfBody(passage, over);
  return index !== undefined && passage.load({ ...cutBefore(index), at: passage.line(index).at + '| x'.length }) <= 1;
}

const isBody = (line: Line): boolean => line.kind === 'row' || (line.kind === 'code' && !isBlank(line));

/** A shallower break beats a deeper one. Among equals, one that reads well wins if the piece is still half full. */
function cutBetweenBlocks(passage: Passage, over: number, halfway: number): Cut | undefined {
  let last = Math.min(over, passage.lines.length - 1);
  while (last > passage.first && passage.line(last).rank < Rank.nested) last -= 1;
  if (last === passage.first) return undefined;
  const between = (rank: Rank, accepts: (line: Line, index: number) => boolean): Cut | undefined =>
    lastBetweenLines(
      passage,
      last,
      (line, index) => line.rank >= rank && accepts(line, index) && !strands(passage, index),
    );
  const readsWell = (line: Line, index: number): boolean =>
    line.offset >= halfway && !endsInColon(passage.line(passage.contentBefore(index)));
  return (
    between(Rank.paragraph, readsWell) ??
    between(Rank.item, readsWell) ??
    between(Rank.item, () => true) ??
    between(Rank.nested, (line, index) => line.kept === 1 && readsWell(line, index)) ??
    between(Rank.nested, () => true)
  );
}

/** Whether the code or table that a passage begins with fits one message. */
function* fitsWhole(passage: Passage): Waiting<boolean> {
  const horizon = passage.start + SOURCE_EXCESS * passage.bounds.maxCodeChars;
  const { next, complete } = yield* passage.readLeaf(passage.first, horizon);
  const last = passage.line(next - 1);
  return complete && passage.load(endAt(next - 1, endOf(last) - last.offset)) <= 1;
}
