import { entityOf, escapeMarkdown, LIKE_CODE } from '../markdown/write/escape.js';

/** Here `\]` could end a formula. */
const LIKE_FORMULA = /\[(?:\s|[^\]]*[=<>(&-])/;

/** Markdown that shows one line exactly, also as the label of a link. No part of it is taken for a formula. */
export const literal = (line: string): string =>
  escapeMarkdown(line).replace(
    /[$\]]/g,
    LIKE_CODE.test(line) || LIKE_FORMULA.test(line) ? entityOf : (mark) => `\\${mark}`,
  );
