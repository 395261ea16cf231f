// Each message says why it was cut. This puts that in the words of the page's fields.
import type { CutReason } from 'rxjs-reply';
import { postsOf } from './chat.js';
import type { Run } from './run.js';
import { titleOf } from './settings.js';
import type { PageNote } from './wording.js';

/** More messages than this are counted, not listed. */
const MOST_LISTED = 5;

/** A note's title, and where the message ends. */
function wordsFor({ by, limit, cap = 'a cap' }: CutReason, platform: string): [string, string] {
  const words: Record<CutReason['by'], [string, string]> = {
    textChunkLimit: ['Split by length', `to fit the Message limit (${limit})`],
    maxLinesPerMessage: ['Split by lines', `to fit the Line limit (${limit}). Raise it, or type “none”`],
    cap: [`Split by ${cap}`, `to fit ${platform}’s own limit of ${limit} ${cap} in a message, which no field changes`],
    chunkMode: ['Split by paragraph', 'after a paragraph'],
    minChars: ['Split into blocks', `at a paragraph break, once the text had reached Shortest block (${limit})`],
    maxChars: ['Split by block size', `to fit Longest block (${limit})`],
    maxCodeChars: ['Split by length', `because code or a table is longer than the Message limit (${limit})`],
  };
  return words[by];
}

/** One note for each reason, with the messages that end for it. */
export function aboutCuts({ settings, receipts, views }: Run): PageNote[] {
  const last = views.at(-1)?.view;
  const notes = new Map<string, { cut: CutReason; numbers: number[] }>();
  for (const [index, [{ id }]] of (last ? postsOf(last) : []).entries()) {
    const cut = receipts.findLast((receipt) => receipt.id === id)?.message.cut;
    if (!cut) continue;
    const key = JSON.stringify(cut);
    notes.set(key, { cut, numbers: [...(notes.get(key)?.numbers ?? []), index + 1] });
  }
  return [...notes.values()].map(({ cut, numbers }) => {
    const [title, where] = wordsFor(cut, titleOf(settings.platform));
    return { title, message: `${subject(numbers)} ${cut.inCode ? 'inside code, ' : ''}${where}.` };
  });
}

function subject(numbers: readonly number[]): string {
  if (numbers.length === 1) return `Message ${numbers[0]} ends`;
  if (numbers.length > MOST_LISTED) return `${numbers.length} messages end`;
  return `Messages ${new Intl.ListFormat('en-GB').format(numbers.map(String))} end`;
}
