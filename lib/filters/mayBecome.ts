/** A piece of a pattern: a repeat, the syntax of a group, or else what matches one character. */
const PIECE = /([?*+]|\{[\d,]+\})|(\(\?[:=]|[()|])|\[(?:\\.|[^\]\\])*\]|\\u\w{4}|\\x\w\w|\\.|./gsu;
/** Stands for a character that is still to come. Unicode keeps it out of text. */
const UNKNOWN = '\uffff';
/** No pattern matches more than this. */
const LONGEST_MATCH = 1000;

/** More than the shortest match of any pattern. */
const FILLING = UNKNOWN.repeat(210);

/** Whether a text is a match of one of the patterns from `startOf`, or could be if more came: `<th` may become `<think>`. */
export function mayBecome(text: string, starts: readonly RegExp[]): boolean {
  if (starts.length === 0 || text.length > LONGEST_MATCH || text.includes(UNKNOWN)) return false;
  const filled = text + FILLING;
  return starts.some((start) => start.test(filled));
}

/** A pattern for `mayBecome`, which fills its text up with `UNKNOWN`. Each character of this one accepts that too. */
export function startOf({ source, flags }: RegExp): RegExp {
  const lenient = source.replace(PIECE, (piece, repeat?: string, group?: string) => {
    // A greedy repeat would take all the filling, and the search would spend long giving it back.
    if (repeat) return `${piece}?`;
    if (group || piece.startsWith('[^')) return piece;
    return `[${UNKNOWN}${piece.startsWith('[') ? piece.slice(1, -1) : piece === '-' ? '\\-' : piece}]`;
  });
  return new RegExp(`^(?:${lenient})(?=${UNKNOWN})`, flags);
}
