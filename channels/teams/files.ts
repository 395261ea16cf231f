import { asListing, baseTypeOf, KnownFailure, type ReplyFile } from '../../lib/transport/index.js';
import { LONGEST_TEXT, teams } from './channel.js';

const LARGEST_PICTURE_BYTES = 1024 * 1024;
const PICTURE = /^image\/(?:png|jpeg|gif)$/;

const cannotShow = (): KnownFailure =>
  new KnownFailure({
    kind: 'badFile',
    reason: `Teams takes only a PNG, JPEG or GIF picture of up to 1 MB, or UTF-8 text of up to ${LONGEST_TEXT} characters.`,
  });

export const isPicture = (file: ReplyFile): boolean => PICTURE.test(baseTypeOf(file));

/** An attachment that holds the picture itself. */
export function inlinePicture(file: ReplyFile): object {
  const { name, data } = file;
  const mediaType = baseTypeOf(file);
  if (data.byteLength > LARGEST_PICTURE_BYTES) throw cannotShow();
  const base64 = btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''));
  return { name, contentType: mediaType, contentUrl: `data:${mediaType};base64,${base64}` };
}

/** A document would need the reader's consent or SharePoint, so text goes as a code block under its name. */
export function listingOf(file: ReplyFile): string {
  const listing = asListing(file, teams);
  if (!listing) throw cannotShow();
  return listing.text;
}
