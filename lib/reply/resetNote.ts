import { tap, type MonoTypeOperatorFunction } from 'rxjs';
import { partsOf, type Note, type Update } from '../model/index.js';

const TOO_LATE: Note = {
  code: 'reset-too-late',
  message:
    'Text was taken back after some of it had been sent, and those messages stay. If it was reasoning that the ' +
    "prompt template opened, put startWith('<think>') in front. In final mode nothing is sent so early.",
};

/** Gives a note for each text part that is reset after one of its messages has passed. */
export const noteLateResets = <U extends Update>(onNote: (note: Note) => void): MonoTypeOperatorFunction<U> =>
  tap((update) => {
    if (update.type !== 'message') return;
    for (const part of partsOf(update)) {
      const isNoted = part.onVoid !== undefined;
      part.onVoid = () => onNote(TOO_LATE);
      // Merged with an earlier part, void text can leave after its reset.
      if (part.isVoid && !isNoted) onNote(TOO_LATE);
    }
  });
