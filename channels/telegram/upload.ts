import { defer, type Observable } from 'rxjs';
import { baseTypeOf, isOpus, KnownFailure, opusDurationMs } from '../../lib/transport/index.js';
import type { AlbumItem, Content, ReplyFile, UploadOptions } from '../../lib/transport/index.js';
import type { Attachment, Requester } from './client.js';
import { fitsClassic } from './rich/channel.js';

const MEGABYTE = 2 ** 20;
const LARGEST_PHOTO = 10 * MEGABYTE;
/** For one file, and for all the photos of one request. */
const MOST_BYTES = 50 * MEGABYTE;
const MOST_IN_AN_ALBUM = 10;
const LONGEST_CAPTION = 1024;
/** As a photo, a GIF would stand still. */
const PHOTO = /^image\/(?:jpeg|png|webp)$/;
const MP3_OR_M4A = /^audio\/(?:mpeg|mp3|mp4|m4a|x-m4a)$/;
/** Both clients write the name into a header as it is. */
const UNSAFE_IN_A_NAME = /[\p{Cc}";\\/]/gu;

/** By the parameter that takes the file. */
const METHODS = {
  photo: 'sendPhoto',
  video: 'sendVideo',
  audio: 'sendAudio',
  voice: 'sendVoice',
  document: 'sendDocument',
};

function kindOf(file: ReplyFile): keyof typeof METHODS {
  const type = baseTypeOf(file);
  if (PHOTO.test(type) && file.data.length <= LARGEST_PHOTO) return 'photo';
  if (type === 'video/mp4') return 'video';
  if (MP3_OR_M4A.test(type)) return file.as === 'voice' ? 'voice' : 'audio';
  // Telegram plays Opus only as a voice message.
  return isOpus(file) ? 'voice' : 'document';
}

const attachmentOf = ({ name, data }: ReplyFile): Attachment => ({ name: name.replace(UNSAFE_IN_A_NAME, '_'), data });

/** A `parse_mode` would undo the entities. The key is set so that a transformer does not add its default. */
const captionParameters = (caption: Content | undefined): object | undefined =>
  caption && { caption: caption.text, caption_entities: caption.entities ?? [], parse_mode: undefined };

/** A caption cannot be rich, so it is the classic text that every message also has. */
export const captionFits = (caption: Content): boolean =>
  caption.text.length <= LONGEST_CAPTION && fitsClassic(caption);

export const albumFits = (items: readonly AlbumItem[]): boolean =>
  items.length <= MOST_IN_AN_ALBUM &&
  items.every(({ file }) => kindOf(file) === 'photo') &&
  items.reduce((bytes, { file }) => bytes + file.data.length, 0) <= MOST_BYTES;

/** Sends a file as a photo, video, audio or voice message where Telegram takes it as one, and else as a document. */
export const upload = (
  request: Requester,
  file: ReplyFile,
  payload: object,
  { asDocument, caption }: UploadOptions,
): Observable<unknown> =>
  defer(() => {
    const { length } = file.data;
    if (length === 0 || length > MOST_BYTES) {
      const reason = `The file has ${length} bytes, and Telegram takes from 1 byte to ${MOST_BYTES / MEGABYTE} MB.`;
      throw new KnownFailure({ kind: 'badFile', reason });
    }
    const kind = asDocument ? 'document' : kindOf(file);
    const ms = kind === 'voice' ? opusDurationMs(file) : undefined;
    const parameters = {
      ...payload,
      ...captionParameters(caption),
      ...(ms && { duration: Math.ceil(ms / 1000) }),
      // Telegram would else look at the bytes, and make a player of a video or a song after all.
      ...(file.as === 'document' && { disable_content_type_detection: true }),
    };
    return request(METHODS[kind], parameters, (attach) => ({ [kind]: attach(attachmentOf(file)) }));
  });

export const uploadAlbum = (request: Requester, items: readonly AlbumItem[], payload: object): Observable<unknown> =>
  request('sendMediaGroup', payload, (attach) => ({
    media: items.map(({ file, caption }) => ({
      type: 'photo',
      media: attach(attachmentOf(file)),
      ...captionParameters(caption),
    })),
  }));
