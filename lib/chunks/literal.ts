import { entityOf, escapeMarkdown } from '../markdown/write/escape.js';

/** Here `\]` could end a formula, or pass for part of a path or a pattern. */
const UNSAFE_FOR_BACKSLASH = /[\\^$%/{:~]|\[(?:\s|[^\]]*[=+<>(&-])/;

/** Markdown that shows one line exactly, also as the label of a link. No part of it is taken for a formula. */
export const literal = (line: string): string =>
  escapeMarkdown(line).replace(/[$\]]/g, UNSAFE_FOR_BACKSLASH.test(line) ? entityOf : (mark) => `\\${mark}`);
