import { catchError, concatMap, defer } from 'rxjs';
import type { ReplyFile, Transport } from '../../lib/transport/index.js';
import { failBeforePosting } from './failure.js';
import type { Post } from './post.js';
import type { Requester } from './request.js';

const PICTURE = /^image\/(?:jpeg|png|webp|gif|bmp|tiff|heic)$/;
const MOST_PICTURE_BYTES = 10 * 2 ** 20;

function formOf({ name, mediaType, data }: ReplyFile, type: 'image' | 'file'): FormData {
  const form = new FormData();
  form.set(`${type}_type`, type === 'image' ? 'message' : 'stream');
  if (type === 'file') form.set('file_name', name);
  form.set(type, new Blob([data as Uint8Array<ArrayBuffer>], { type: mediaType }), name);
  return form;
}

/** Stores a file, and posts the key that Feishu gives it. */
export const uploader =
  (request: Requester, post: Post): NonNullable<Transport['upload']> =>
  (file, options) => {
    const isPicture = !options.asDocument && PICTURE.test(file.mediaType) && file.data.byteLength <= MOST_PICTURE_BYTES;
    const type = isPicture ? 'image' : 'file';
    const key = `${type}_key` as const;
    return defer(() => request('POST', `im/v1/${type}s`, formOf(file, type))).pipe(
      catchError(failBeforePosting),
      concatMap((stored) => post(type, JSON.stringify({ [key]: stored[key] }), options)),
    );
  };
