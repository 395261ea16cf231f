import { createReadStream } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { parseConfig, type Config } from '../index.js';
import { MAX_CONFIG_BYTES } from '../lib/config/parseConfig.js';
import { UsageError, type Input } from './command.js';

/** Room for a few files in base64, beside the longest text. */
const LONGEST_INPUT = 20_000_000;

/** Reads a file, or standard input for `-` or no file. Drops a BOM and unifies line ends, so neither shifts the times. */
export async function readMarkdown(file: string | undefined, stdin: Input): Promise<string> {
  if (file === undefined && stdin.isTTY) throw new UsageError('Name a Markdown file, or pipe one in. Try --help.');
  const text = await (file === undefined || file === '-'
    ? read('standard input', stdin, LONGEST_INPUT)
    : readFile(file, LONGEST_INPUT));
  if (text.length > LONGEST_INPUT)
    throw new Error('The input is longer than 20,000,000 characters. Split it in parts.');
  return text.replace(/\r\n?/g, '\n');
}

export const readConfig = async (file: string): Promise<Config> => parseConfig(await readFile(file, MAX_CONFIG_BYTES));

const readFile = (file: string, enough: number): Promise<string> => read(file, createReadStream(file), enough);

/** Stops once it has more than `enough` characters, which keeps endless input out of memory. */
async function read(name: string, bytes: AsyncIterable<Uint8Array>, enough: number): Promise<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let text = '';
  try {
    for await (const chunk of bytes) {
      text += decoder.decode(chunk, { stream: true });
      if (text.length > enough) return text;
    }
    return text + decoder.decode();
  } catch (error) {
    throw new Error(`Cannot read ${name}: ${reason(error as NodeJS.ErrnoException)}.`, { cause: error });
  }
}

function reason({ code, errno = 0, message }: NodeJS.ErrnoException): string {
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'it is not UTF-8 text';
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
