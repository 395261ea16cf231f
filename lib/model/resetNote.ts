import type { Note } from './notes.js';

export const RESET_TOO_LATE: Note = {
  code: 'reset-too-late',
  message:
    'Text was taken back after some of it had left as messages. deliver removes those where it can, but the reader ' +
    'may have seen them. If it was reasoning that the ' +
    "prompt template opened, put startWith('<think>') in front. In final mode nothing is sent so early.",
};
