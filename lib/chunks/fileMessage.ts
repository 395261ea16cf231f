import { safelyNamed } from '../model/fileName.js';
import { toContent, type Message, type ReplyFile } from '../model/index.js';
import { chunk } from './chunker.js';
import { literal } from './literal.js';
import type { ChunkSettings } from './options.js';
import { originFor } from './origin.js';

/** The message of a file, and those of its caption. Its content is the name as literal text, as far as that fits. */
export function fileMessages(given: ReplyFile, settings: ChunkSettings): Message[] {
  const file = safelyNamed(given);
  const markdown = literal(file.name);
  const content = toContent(chunk(markdown, settings)[0] ?? { text: '' });
  return withCaption({ type: 'message', ...content, file, origin: originFor(content, markdown, settings) }, settings);
}

/**
 * A message, followed by those of its file's caption. A caption is rendered and cut as any text is, so it never pings,
 * and whatever looks at messages sees it. The file keeps no copy, which could bring back text that a user has changed.
 */
export function withCaption(given: Message, settings: ChunkSettings): Message[] {
  if (!given.file?.caption) return [given];
  const { caption, ...file } = given.file;
  const message = { ...given, file };
  const parts = chunk(caption, settings);
  if (parts.length !== 1) return [message, ...parts];
  return [{ ...message, hasCaption: true }, ...parts.map((part): Message => ({ ...part, isCaption: true }))];
}
