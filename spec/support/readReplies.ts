import { readFileSync } from 'node:fs';

/** Reads lines of `{ "id", "text" }`. */
export function readReplies(file: string): { id: string; text: string }[] {
  const replies = readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, index) => {
      if (line.trim() === '') return [];
      try {
        const { id = `line ${index + 1}`, text } = JSON.parse(line);
        if (typeof text === 'string') return [{ id: String(id), text }];
      } catch {
        // Reported below, with the line's number.
      }
      throw new Error(`Line ${index + 1} of ${file} is not a JSON object with a "text".`);
    });
  if (replies.length === 0) throw new Error(`${file} holds no replies.`);
  return replies;
}
