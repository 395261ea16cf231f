import type { ReplyFile } from './files.js';

/** A file's media type in lower case and without parameters: `audio/ogg` for `Audio/Ogg; codecs=opus`. */
export const baseTypeOf = ({ mediaType }: ReplyFile): string => mediaType.replace(/;.*/s, '').trim().toLowerCase();

/** Whether a chat might show or play the file in place. */
export const isMedia = (file: ReplyFile): boolean =>
  file.as !== 'document' && /^(?:image|audio|video)\//.test(baseTypeOf(file));

/** Whether the file is an image that may share an album with others. */
export const isPicture = (file: ReplyFile | undefined): boolean =>
  file !== undefined && file.as !== 'document' && baseTypeOf(file).startsWith('image/');
