import { textOf } from '../../../lib/model/index.js';
import type { Document } from '../../../lib/model/index.js';

const words = (kind: string, text: string): string[] => (text.match(/\S+/g) ?? []).map((word) => `${kind}: ${word}`);

/** What a document shows, in units that no cut divides. A table's header is left out, as a cut repeats it. */
export const shownBy = (document: Document): string[] =>
  document.flatMap((block) => {
    switch (block.type) {
      case 'paragraph':
      case 'heading':
        return words(block.type, textOf(block.children));
      case 'codeBlock':
        return block.code.split('\n').flatMap((line) => (line.trim() ? [`code ${block.language}: ${line}`] : []));
      case 'item':
        return [`item ${block.number ?? ''}`, ...shownBy(block.children)];
      case 'quote':
        return shownBy(block.children).map((unit) => `quoted ${unit}`);
      case 'table':
        return block.rows.flatMap((row) => row.flatMap((cell, column) => words(`column ${column}`, textOf(cell))));
      default:
        return [block.type];
    }
  });
