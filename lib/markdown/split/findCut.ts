import { isBlank } from '../parse/line.js';
import { bestCut } from './bestCut.js';
import { cutPlain } from './cutInside.js';
import { EarlyCuts } from './earlyCut.js';
import { Gauge } from './gauge.js';
import { endAt, type Cut, type Passage, type Waiting } from './passage.js';

/** Reads a passage until it finds an early break, outgrows its bounds or ends, and returns the cut to make. */
export function* findCut(passage: Passage): Waiting<Cut> {
  const { reader, bounds, start } = passage;
  if ((passage.before?.plainUntil ?? 0) > start) return yield* cutPlain(passage, start + bounds.maxChars);
  const early = new EarlyCuts(passage);
  const gauge = new Gauge(passage);

  for (let index = passage.first; ; index += 1) {
    index = reader.skip(index, Math.min(early.earliest, gauge.nextOffset), gauge.nextLine);
    while (reader.awaits(index)) yield;
    const line = reader.lines[index];
    if (!line) return yield* ifItFits(passage, endAt(index, 0));
    if (isBlank(line)) continue;

    const before = early.before(index);
    if (before) return yield* ifItFits(passage, before);

    for (;;) {
      const grows = reader.grows(index);
      const inside = early.inside(index, gauge.nextOffset);
      if (inside) return yield* ifItFits(passage, inside);
      if (gauge.isDue(index, grows)) {
        const over = gauge.weigh(index);
        if (over) return yield* bestCut(passage, over);
      } else if (grows) {
        yield early.pauseIn(line, gauge.dueAt(index));
      } else {
        break;
      }
    }
  }
}

function* ifItFits(passage: Passage, cut: Cut): Waiting<Cut> {
  return passage.load(cut) <= 1 ? cut : yield* bestCut(passage, cut);
}
