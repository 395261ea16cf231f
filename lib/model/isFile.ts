import { choice, refuse } from '../support/options.js';
import type { ReplyFile } from './files.js';

/** Whether a value has a file's name, type and bytes. It throws for a file whose `caption` or `as` is wrong. */
export function isFile(value: unknown): value is ReplyFile {
  const { name, mediaType, data, caption, as }: ReplyFile = Object(value);
  if (typeof name !== 'string' || typeof mediaType !== 'string' || !ArrayBuffer.isView(data)) return false;
  if (typeof (caption ?? '') !== 'string') refuse("A file's caption", 'a string of Markdown', caption);
  choice("A file's as", as, ['voice', 'document']);
  return true;
}
