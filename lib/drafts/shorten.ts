/** A token may have ended in half a surrogate pair. */
export const oneLine = (text: string): string =>
  text
    .replace(/\p{Surrogate}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

let graphemes: Intl.Segmenter | undefined;

const graphemeAt = (text: string, index: number): Intl.SegmentData | undefined =>
  (graphemes ??= new Intl.Segmenter()).segment(text).containing(index);

/** At most the first `length` characters of a text, to the end of a grapheme. */
export function beginning(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, graphemeAt(text, length)?.index)}…`;
}

/** At most the last `length` characters of a text, from the start of a word if one is near, else of a grapheme. */
export function ending(text: string, length: number): string {
  if (text.length <= length) return text;
  const from = text.length - length;
  const space = text.indexOf(' ', from);
  if (space >= 0 && space < from + length / 4) return `…${text.slice(space + 1)}`;
  const cut = graphemeAt(text, from);
  return `…${text.slice(cut ? cut.index + cut.segment.length : from)}`;
}
