import { safelyNamed } from '../model/fileName.js';
import { toContent, type Message, type ReplyFile } from '../model/index.js';
import { chunk } from './chunker.js';
import { literal } from './literal.js';
import type { ChunkSettings } from './options.js';
import { originFor } from './origin.js';

/** The message of a file. Its content is the name as literal text, or as much of that as fits one message. */
export function fileMessage(given: ReplyFile, settings: ChunkSettings): Message {
  const file = safelyNamed(given);
  const markdown = literal(file.name);
  const content = toContent(chunk(markdown, settings)[0] ?? { text: '' });
  return { type: 'message', ...content, file, origin: originFor(content, markdown, settings) };
}
