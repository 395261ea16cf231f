import { escapeMarkdown } from '../markdown/write/escape.js';

/** Markdown that shows one line exactly, also as the label of a link. No part of it is taken for a formula. */
export const literal = (line: string): string => escapeMarkdown(line).replace(/[$\]]/g, '\\$&');
