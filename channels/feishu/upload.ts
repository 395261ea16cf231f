import { catchError, concatMap, defer } from 'rxjs';
import { baseTypeOf, isOpus, opusDurationMs, type ReplyFile, type Transport } from '../../lib/transport/index.js';
import { failBeforePosting } from './failure.js';
import type { Post } from './post.js';
import type { Requester } from './request.js';

const PICTURE = /^image\/(?:jpeg|png|webp|gif|bmp|tiff|heic)$/;
const MOST_PICTURE_BYTES = 10 * 2 ** 20;

/** A message takes only a file that was stored under the matching `file_type`. `media` is Feishu's word for video. */
const FILE_TYPES = { audio: 'opus', media: 'mp4', file: 'stream' };

type MessageType = 'image' | keyof typeof FILE_TYPES;

function messageTypeOf(file: ReplyFile): MessageType {
  const type = baseTypeOf(file);
  if (PICTURE.test(type) && file.data.byteLength <= MOST_PICTURE_BYTES) return 'image';
  return isOpus(file) ? 'audio' : type === 'video/mp4' ? 'media' : 'file';
}

function formOf(file: ReplyFile, type: MessageType): FormData {
  const form = new FormData();
  const duration = type === 'audio' && opusDurationMs(file);
  if (type === 'image') form.set('image_type', 'message');
  else {
    form.set('file_type', FILE_TYPES[type]);
    form.set('file_name', file.name);
  }
  if (duration) form.set('duration', String(duration));
  const bytes = new Blob([file.data as Uint8Array<ArrayBuffer>], { type: file.mediaType });
  form.set(type === 'image' ? 'image' : 'file', bytes, file.name);
  return form;
}

/** Stores a file, and posts the key that Feishu gives it. */
export const uploader =
  (request: Requester, post: Post): NonNullable<Transport['upload']> =>
  (file, options) => {
    const type = options.asDocument ? 'file' : messageTypeOf(file);
    const store = type === 'image' ? 'image' : 'file';
    const key = `${store}_key` as const;
    return defer(() => request('POST', `im/v1/${store}s`, formOf(file, type))).pipe(
      catchError(failBeforePosting),
      concatMap((stored) => post(type, JSON.stringify({ [key]: stored[key] }), options)),
    );
  };
