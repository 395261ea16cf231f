import type { Document, ReadingChoice } from '../model/index.js';
import { DocumentReader } from './document/documentReader.js';
import { readingOf } from './rules/index.js';
import { pieceOf } from './write/piece.js';

/** Reads Markdown that stands alone. */
export function readDocument(markdown: string, choice?: ReadingChoice): Document {
  const reading = readingOf(choice);
  return new DocumentReader(reading).read(pieceOf(markdown, reading));
}
