import { decodeBase64 } from '../support/base64.js';
import type { ReplyWriter } from './replyWriter.js';
import type { Maybe } from './types.js';

/** The `what` of an `unsendable` event, for a file whose bytes are not in the stream. */
export const REMOTE_FILE = 'a file that must be downloaded';

const EXTENSIONS: Record<string, string> = { 'text/plain': 'txt', 'text/markdown': 'md', 'audio/mpeg': 'mp3' };

/** Providers seldom name a file, and a chat app goes by the extension. */
export function fileName(mediaType: string): string {
  const [essence = '', kind, subtype = 'bin'] = /^(\w+)\/(\w+)/.exec(mediaType) ?? [];
  return `${kind === 'image' ? kind : 'file'}.${EXTENSIONS[essence] ?? (subtype === 'octet' ? 'bin' : subtype)}`;
}

/** Writes a file that came as bytes or in base64. */
export function writeFile(reply: ReplyWriter, type: Maybe<string>, content: Maybe<string | Uint8Array>): void {
  if (!content) return reply.unsendable(REMOTE_FILE);
  const mediaType = type ?? 'application/octet-stream';
  const data = typeof content === 'string' ? decodeBase64(content) : content;
  reply.file({ name: fileName(mediaType), mediaType, data });
}

/** Writes the file in a `data:` address. No other address is fetched. */
export function writeFileAt(reply: ReplyWriter, url: Maybe<string>): void {
  const [head, mediaType] = /^data:([^;,]+)[^,]*;base64,/.exec(url ?? '') ?? [];
  writeFile(reply, mediaType, head && url?.slice(head.length));
}
