import type { ReplyFile } from './files.js';

/** In code points. Even at four bytes each, that is within the 255 bytes of a file system. */
const LONGEST_NAME = 60;
const EXTENSION = /\.\w{1,10}$/;
/** Control characters, marks that turn the text around to disguise an extension, and half pairs. */
const UNSEEN = /[\p{Cc}\p{Bidi_Control}\p{Surrogate}\u200b\u2060\ufeff]/gu;

/** The file under a name with no path, no unseen characters and no excess length. The bytes are the same. */
export function safelyNamed(file: ReplyFile): ReplyFile {
  const base = file.name.slice(Math.max(file.name.lastIndexOf('/'), file.name.lastIndexOf('\\')) + 1);
  const clean = base.replace(/\s/g, ' ').replace(UNSEEN, '').replace(/ +/g, ' ').trim();
  const extension = EXTENSION.exec(clean)?.[0] ?? '';
  const stem = Array.from(clean.slice(0, clean.length - extension.length)).slice(0, LONGEST_NAME - extension.length);
  const short = stem.join('').trimEnd() + extension;
  const name = /[^.\s\p{Cf}]/u.test(short) ? short : 'file';
  return name === file.name ? file : { ...file, name, mediaType: file.mediaType, data: file.data };
}
