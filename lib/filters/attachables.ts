import { decodeAddress } from '../markdown/document/inlineNodes.js';
import type { AnswerSoFar } from './answerSoFar.js';

/** An image or a code block of the answer, which a bot may turn into a file. */
export type Attachable = {
  /** The text that goes if it becomes a file, and stays if not. */
  readonly written: string;
  /** The same as Markdown that stands alone, without the marks of a list or quote around it. */
  readonly standsFor: string;
} & (
  | { readonly image: { readonly url: string; readonly label: string } }
  | { readonly code: { readonly language: string; readonly source: string } }
);

export type TextOrAttachable = string | Attachable;

/** `![label](address "title")`. The address may be in angle brackets, or hold pairs of round ones. */
const IMAGE =
  /!\[([^[\]\n]*)\]\( ?(?:<([^<>\n]+)>|((?:[^\s()<]|\([^\s()]*\)){1,8000}))(?: +(?:"[^"\n]*"|'[^'\n]*'))? ?\)/g;
/** What a line may begin with that says nothing by itself: the marks of lists, quotes and headings. */
const LINE_MARKERS = /^(?:[\s>#*+-]|\d{1,3}[.)]){0,40}$/;
const ONLY_PUNCTUATION = /^[\s.,;。，；]*$/;
/** Italic or struck text, a formula or a comment, which would show its marks if it were cut in two. */
const SPAN = /(?<![\w*])([*_])(?![\s*]).{1,500}?(?<!\s)\1(?![a-z\d])|(__|~~|\$\$)(?!\s).{1,500}?\2|<!--.{1,500}?-->/gi;

/** Whether more text could still make this the markers before an image. */
export const mayBeMarkers = (head: string): boolean => LINE_MARKERS.test(head.replace(/\d{1,3}$/, ''));

const count = (text: string, mark: string): number => text.split(mark).length - 1;

/**
 * Divides a line at its images. It begins with text, which may be empty. `soFar` has the lines before it, and is given this
 * one. An image stays text where a file in its place would break something in two: a table, a link or styled text.
 */
export function imagesIn(line: string, soFar: AnswerSoFar): [string, ...TextOrAttachable[]] {
  const found: { start: number; end: number; standsFor: string; image: { url: string; label: string } }[] = [];
  // The marks inside an image's label or address are no part of the line's own.
  const around = line.replace(IMAGE, (image) => 'x'.repeat(image.length));
  const outsideSpans = around === line ? line : around.replace(SPAN, (span) => ' '.repeat(span.length));
  // A line with a pipe may be a table's row.
  const images = around.includes('|') ? [] : line.matchAll(IMAGE);
  let [read, openBrackets, boldMarks] = [0, 0, 0];
  for (const { 0: standsFor, 1: label = '', 2: inBrackets, 3: bare = '', index: start } of images) {
    const before = line.slice(read, start);
    soFar.add(before);
    read = start;
    openBrackets += count(before, '[') - count(before, ']');
    boldMarks += count(before, '**');
    const { position, backticks } = soFar.place();
    if (position === 'literal' || backticks > 0 || openBrackets > 0 || boldMarks % 2 === 1) continue;
    if (outsideSpans[start] === ' ') continue;
    const url = decodeAddress(inBrackets ?? bare);
    found.push({ start, end: start + standsFor.length, standsFor, image: { url, label } });
  }
  soFar.add(line.slice(read));

  const [first, last] = [found[0], found.at(-1)];
  if (!first || !last) return [line];
  // A bullet before an image, or a full stop after it, would be left as a message of its own.
  if (ONLY_PUNCTUATION.test(line.slice(last.end))) last.end = line.length;
  const head = line.slice(0, first.start);
  const isNumberOfWords = /\d/.test(head) && last.end < line.length;
  if (LINE_MARKERS.test(head) && !isNumberOfWords) first.start = 0;
  return [
    line.slice(0, first.start),
    ...found.flatMap(({ start, end, ...attachable }, index) => [
      { ...attachable, written: line.slice(start, end) },
      line.slice(end, found[index + 1]?.start),
    ]),
  ];
}
