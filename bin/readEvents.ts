import type { ReplyInput } from '../index.js';
import { checkButtons } from '../lib/delivery/checkButtons.js';
import { decodeBase64 } from '../lib/support/base64.js';

function readLine(line: string): ReplyInput {
  const input = JSON.parse(line);
  if (typeof input !== 'string' && typeof input?.type !== 'string') throw new Error('it has no type');
  if (input.type === 'buttons') return { ...input, buttons: checkButtons({}, input.buttons) };
  if (input.type !== 'file') return input;
  if (typeof input.file?.data !== 'string') throw new Error('file.data is not a string of base64');
  return { ...input, file: { ...input.file, data: decodeBase64(input.file.data) } };
}

/** Reads a reply from lines of JSON. Each is a string or an event, with a file's bytes in base64. */
export const readEvents = (text: string): ReplyInput[] =>
  text.split('\n').flatMap((line, index) => {
    try {
      return line.trim() ? [readLine(line)] : [];
    } catch (cause) {
      throw new Error(`Line ${index + 1} is no JSON string or event: ${(cause as Error).message}.`, { cause });
    }
  });
