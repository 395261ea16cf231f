const RUN = /`+/g;
const ESCAPE_OR_RUN = /\\[\\`]|(`+)/g;

/** Where a code span that `length` backticks opened has its closer: at the next run of just that length. */
export function findClosingBackticks(text: string, from: number, length: number): number | undefined {
  RUN.lastIndex = from;
  for (let run = RUN.exec(text); run; run = RUN.exec(text)) if (run[0].length === length) return run.index;
  return undefined;
}

/** The length of the run that waits for its closer after `text`, given the one that waited before it. 0 is none. */
export function openBackticksAfter(text: string, before: number): number {
  for (let at = 0, open = before; ;) {
    const closer = open > 0 ? findClosingBackticks(text, at, open) : at;
    if (closer === undefined) return open;
    ESCAPE_OR_RUN.lastIndex = closer + open;
    const found = ESCAPE_OR_RUN.exec(text);
    if (!found) return 0;
    [at, open] = [ESCAPE_OR_RUN.lastIndex, found[1]?.length ?? 0];
  }
}
