import type { Note } from '../index.js';
import type { Io } from './command.js';
import { printable } from './printable.js';

/** The notes that say a key was not used as written, which hold whatever the mode. */
export const changesOnly = (notes: readonly Note[]): Note[] =>
  notes.filter(({ code }) => ['adjusted', 'ignored', 'near-name'].includes(code));

/** The notes that say a part of the reply was left out. */
export const lossesOnly = (notes: readonly Note[]): Note[] =>
  notes.filter(({ code }) => ['image-refused', 'unsendable'].includes(code));

export const noteLine = ({ code, message }: Note): string => printable(`[${code}] ${message}`);

/** On standard error, so that the messages can be piped on alone. */
export function printNotes(notes: readonly Note[], { stderr }: Io): void {
  for (const note of notes) stderr.write(`${noteLine(note)}\n`);
}
