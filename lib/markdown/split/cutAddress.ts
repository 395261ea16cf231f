/** The cuts for a link whose address overfills a piece. */
import type { Cut, Passage } from './passage.js';
import type { Prose } from './prose.js';
import type { Placed } from './spanIndex.js';

const DATA_TARGET = /^\]\(data:[^\n]*$/;
const WEB_TARGET = /^\]\(https?:[!-~]+\)$/;
/** A shorter address overfills only a piece that is too small for markup, which then goes as plain text. */
const LONG_TARGET = 400;

/** Leaves out the content of a `data:` address, since no reader could use its parts. */
export function cutOutData(passage: Passage, prose: Prose, limit: number): Cut | undefined {
  // Rendered, it is only its label.
  if (passage.bounds.rendering) return undefined;
  const link = passage.spans.longestLink(limit - 1, limit + 1);
  if (!link || !DATA_TARGET.test(link.closer)) return undefined;
  const cut = prose.cutAfterLabel(link, '](data:,)', link.end);
  return passage.load(cut) <= 1 ? cut : undefined;
}

/** Keeps a link whole as code is kept. If that is too long as well, the reader gets `label`, then `(address)`. */
export function cutAtLongLink(passage: Passage, prose: Prose, link: Placed): Cut | undefined {
  if (link.closer.length < LONG_TARGET || !WEB_TARGET.test(link.closer)) return undefined;
  const labelEnd = link.end - link.closer.length;
  if (passage.start > labelEnd) return cutInAddress(passage, link);
  const whole = prose.cutAfterLabel(link, link.closer, link.end);
  if (fits(passage, whole)) return whole;
  const afterLabel = prose.cutAfterLabel(link, ']()', labelEnd + ']'.length);
  return !prose.row && !link.parent && fits(passage, afterLabel) ? afterLabel : undefined;
}

/** As much as fits of an address that was parted from its label. */
function cutInAddress(passage: Passage, link: Placed): Cut | undefined {
  const { offset, at: from } = passage.line(passage.first);
  let best: Cut | undefined;
  for (let low = from + 1, high = Math.min(link.end - offset, from + passage.bounds.maxCodeChars); low <= high;) {
    const at = (low + high) >> 1;
    const cut = { index: passage.first, at, resume: at, joint: { closer: '' } };
    if (fits(passage, cut)) [best, low] = [cut, at + 1];
    else high = at - 1;
  }
  return best;
}

function fits(passage: Passage, cut: Cut): boolean {
  if (passage.load(cut) <= 1) return true;
  const { rendering, maxLines, maxCodeChars } = passage.bounds;
  return !rendering && maxLines === Infinity && passage.content(cut).text.length <= maxCodeChars;
}
