import type { Channel, Content, Document, ReplyFile } from '../model/index.js';

const TEXT = /^text\/|^application\/json\b/i;

function textOf(data: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(data);
  } catch {
    return undefined;
  }
}

/**
 * A text file as a code block under its name, for a platform that takes no documents. It gives nothing for a file that
 * is not UTF-8 text, or does not fit one message. The channel's `render` must come from `renderWith`.
 */
export function asListing<C extends Content>(file: ReplyFile, channel: Channel<C>): C | undefined {
  const code = TEXT.test(file.mediaType) ? textOf(file.data)?.replace(/\r?\n$/, '') : undefined;
  if (code === undefined) return undefined;
  const document: Document = [
    { type: 'paragraph', children: [{ type: 'code', text: file.name.replace(/\s+/g, ' ') }], spaced: false },
    { type: 'codeBlock', code, language: '', spaced: true },
  ];
  const content = channel.render.write?.(document, { tables: channel.tables });
  const limits = [{ max: channel.platformLimit, measure: channel.measure }, ...channel.caps];
  return content && limits.every(({ max, measure }) => measure(content) <= max) ? content : undefined;
}
