import { cutBetweenRows, cutCodeLine, cutPlain, cutProse } from './cutInside.js';
import { contentOf, endOf, isBlank, isSolid, Rank } from './line.js';
import type { Line } from './line.js';
import { cutBefore } from './passage.js';
import type { Cut, Passage, Waiting } from './passage.js';

const BOLD_TITLE = /^\*\*[^*]{1,100}(?<![.!?。！？])\*\*[:：]?\s*$/;
const LEAD_IN = /[:：]\**\s{0,4}$/;

/** Whether a line means nothing without the block after it: a heading, a rule, a list marker or a title in bold. */
function leadsOn(line: Line): boolean {
  if (line.kind !== 'text') return ['heading', 'underline', 'rule', 'marker'].includes(line.kind);
  const alone = line.offset === line.leaf.start && line.kept === line.containers.length;
  return alone && line.text[line.at] === '*' && BOLD_TITLE.test(contentOf(line));
}

/** Whether a cut before line `index` would part a heading or the like from what it announces. */
export const strands = (passage: Passage, index: number): boolean =>
  leadsOn(passage.line(passage.contentBefore(index)));

/** The best cut in a passage that does not fit up to `over`. */
export function* bestCut(passage: Passage, over: Cut): Waiting<Cut> {
  const limit = passage.offsetOf(over);
  const halfway = (passage.start + limit) / 2;
  const between = cutBetweenBlocks(passage, over.index, halfway);
  if (between) return between;

  // What is left is one block that is too large, perhaps under headings.
  const afterHeadings = passage.lastBetweenLines(over.index, (line) => line.rank >= Rank.nested);
  const index = afterHeadings?.index ?? passage.first;
  const line = passage.line(index);
  const { leaf } = line;

  if (!isSolid(leaf)) {
    if (afterHeadings && line.kind !== 'text') return afterHeadings;
    const inside = line.kind === 'rule' || line.kind === 'marker' ? undefined : yield* cutProse(passage, index, limit);
    // Reading ahead may have found a table where there seemed to be a paragraph.
    if (line.leaf !== leaf) return yield* bestCut(passage, over);
    return (
      cutBetweenBlocks(passage, over.index, halfway) ?? inside ?? afterHeadings ?? (yield* cutPlain(passage, limit))
    );
  }

  if (afterHeadings && (yield* fitsWhole(passage.from(index)))) return afterHeadings;
  const whole = cutBetweenRows(passage, over.index, halfway) ?? afterHeadings;
  if (whole) return whole;

  const body = passage.lines.findIndex((row, at) => at >= index && (at > over.index || isBody(row)));
  const isInLeaf = body <= over.index && passage.lines[body]?.leaf === leaf;
  const inside = isInLeaf ? yield* (leaf.kind === 'table' ? cutProse : cutCodeLine)(passage, body, limit) : undefined;
  if (inside) return inside;
  if (leaf.kind !== 'table') return yield* cutPlain(passage, limit);

  // A header that leaves no room for a row cannot be repeated, so the table goes on as lines of text.
  const room = isInLeaf && passage.load({ ...cutBefore(body), at: passage.line(body).at + 3 }) <= 1;
  if (room) return body > index ? cutBefore(body) : yield* cutPlain(passage, limit);
  leaf.kind = 'paragraph';
  return yield* bestCut(passage, over);
}

const isBody = (line: Line): boolean => line.kind === 'row' || (line.kind === 'code' && !isBlank(line));

/** A shallower break beats a deeper one. Among equals, one that reads well wins if the piece is still half full. */
function cutBetweenBlocks(passage: Passage, last: number, halfway: number): Cut | undefined {
  const between = (rank: Rank, accepts: (line: Line, index: number) => boolean): Cut | undefined =>
    passage.lastBetweenLines(
      last,
      (line, index) => line.rank >= rank && accepts(line, index) && !strands(passage, index),
    );
  const readsWell = (line: Line, index: number): boolean =>
    line.offset >= halfway && !LEAD_IN.test(passage.line(passage.contentBefore(index)).text.slice(-8));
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
  // Its source may be longer than what is sent, by its indentation or its padding.
  const { next, complete } = yield* passage.readLeaf(passage.first, passage.start + 1.25 * passage.bounds.maxCodeChars);
  const last = passage.line(next - 1);
  return complete && passage.load({ ...cutBefore(next - 1), at: endOf(last) - last.offset, joint: undefined }) <= 1;
}
