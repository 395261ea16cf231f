import { createReadStream } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { MAX_PART_LENGTH } from '../lib/readReply.js';
import { UsageError } from './command.js';
import type { Input } from './command.js';

/** Past the longest reply even if every character is half a CRLF. Stopping here keeps endless input out of memory. */
const ENOUGH = 2 * MAX_PART_LENGTH;

/** Reads a file, or standard input for `-` or no file. Drops a BOM and unifies line ends, so neither shifts the times. */
export async function readMarkdown(file: string | undefined, stdin: Input): Promise<string> {
  if (file === undefined && stdin.isTTY) throw new UsageError('Name a Markdown file, or pipe one in. Try --help.');
  const fromStdin = file === undefined || file === '-';
  try {
    const text = await decode(fromStdin ? stdin : createReadStream(file));
    return text.replace(/\r\n?/g, '\n');
  } catch (error) {
    throw new Error(`Cannot read ${fromStdin ? 'standard input' : file}: ${reason(error as NodeJS.ErrnoException)}.`, {
      cause: error,
    });
  }
}

async function decode(bytes: AsyncIterable<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let text = '';
  for await (const chunk of bytes) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > ENOUGH) return text;
  }
  return text + decoder.decode();
}

function reason({ code, errno = 0, message }: NodeJS.ErrnoException): string {
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'it is not UTF-8 text';
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
