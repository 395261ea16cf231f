import { catchError, concatMap, defer } from 'rxjs';
import { baseTypeOf, isOpus, multipart, opusDurationMs } from '../../lib/transport/index.js';
import type { BytesBody, ReplyFile, Transport } from '../../lib/transport/index.js';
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

function formOf(file: ReplyFile, type: MessageType): BytesBody {
  if (type === 'image') return multipart({ image_type: 'message', image: file });
  const duration = type === 'audio' && opusDurationMs(file);
  return multipart({
    file_type: FILE_TYPES[type],
    file_name: file.name,
    ...(duration && { duration: String(duration) }),
    file,
  });
}

/** Stores a file, and posts the key that Feishu gives it. */
export const uploader =
  (request: Requester, post: Post): NonNullable<Transport['upload']> =>
  (file, options) => {
    const type = options.asDocument ? 'file' : messageTypeOf(file);
    const store = type === 'image' ? 'image' : 'file';
    const key = `${store}_key` as const;
    return defer(() => {
      const form = formOf(file, type);
      // oxlint-disable-next-line no-restricted-globals -- The SDK needs Node's globals, and its axios copies any other bytes.
      return request('POST', `im/v1/${store}s`, Buffer.concat(form.pieces), { 'Content-Type': form.type });
    }).pipe(
      catchError(failBeforePosting),
      concatMap((stored) => post(type, JSON.stringify({ [key]: stored[key] }), options)),
    );
  };
