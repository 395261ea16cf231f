import { throwError, type Observable } from 'rxjs';
import { KnownFailure, type ReplyFile } from '../../lib/transport/index.js';
import type { Requester } from './client.js';

const MEGABYTE = 2 ** 20;
const LARGEST_PHOTO = 10 * MEGABYTE;
const LARGEST_DOCUMENT = 50 * MEGABYTE;
/** As a photo, a GIF would stand still. */
const PHOTO = /^image\/(?:jpeg|png|webp)\b/i;
/** Both clients write the name into a header as it is. */
const UNSAFE_IN_A_NAME = /[\p{Cc}";\\/]/gu;

/** Sends a photo where Telegram takes the file as one, and else a document. */
export function upload(request: Requester, file: ReplyFile, payload: object, asDocument = false): Observable<unknown> {
  const { data, mediaType } = file;
  if (data.length === 0 || data.length > LARGEST_DOCUMENT) {
    const reason = `The file has ${data.length} bytes, and Telegram takes from 1 byte to ${LARGEST_DOCUMENT / MEGABYTE} MB.`;
    return throwError(() => new KnownFailure({ kind: 'badFile', reason }));
  }
  const name = file.name.replace(UNSAFE_IN_A_NAME, '_');
  return !asDocument && PHOTO.test(mediaType) && data.length <= LARGEST_PHOTO
    ? request('sendPhoto', payload, { field: 'photo', name, data })
    : request('sendDocument', payload, { field: 'document', name, data });
}
