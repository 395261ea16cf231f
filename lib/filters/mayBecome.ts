/** A piece of a pattern: a repeat, the syntax of a group, or else what matches one character. */
const PIECE = /([?*+]|\{[\d,]+\})|(\(\?[:=]|[()|])|\[(?:\\.|[^\]\\])*\]|\\u\w{4}|\\x\w\w|\\.|./gsu;
/** Stands for a character that is still to come. Unicode keeps it out of text. */
const UNKNOWN = '\uffff';
/** No pattern matches more than this. */
const LONGEST_MATCH = 1000;

/**
 * Makes a test of whether a text matches a pattern from start to end, or could if more came: `<th` may become `<think>`.
 * The text is filled up with `UNKNOWN`, which each character of the pattern then accepts too.
 */
export function mayBecome({ source, flags }: RegExp): (text: string) => boolean {
  const lenient = source.replace(PIECE, (piece, repeat?: string, group?: string) => {
    // A greedy repeat would take all the filling, and the search would spend long giving it back.
    if (repeat) return `${piece}?`;
    if (group || piece.startsWith('[^')) return piece;
    return `[${UNKNOWN}${piece.startsWith('[') ? piece.slice(1, -1) : piece === '-' ? '\\-' : piece}]`;
  });
  const pattern = new RegExp(`^(?:${lenient})(?=${UNKNOWN})`, flags);
  const filling = UNKNOWN.repeat(source.length);
  return (text) => text.length <= LONGEST_MATCH && !text.includes(UNKNOWN) && pattern.test(text + filling);
}
