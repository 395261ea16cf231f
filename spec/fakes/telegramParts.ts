// Why the Bot API would refuse a keyboard, a file or a rich message, in its own words.
import { acceptsUrl } from '../platforms/telegramUrl.js';
import type { FakeFile } from './fake.js';

export function keyboardFault(markup: any): string | undefined {
  const rows: any[][] = markup?.inline_keyboard ?? [];
  if (rows.some((row) => row.length > 8) || rows.flat().length > 100) return 'REPLY_MARKUP_TOO_LONG';
  for (const { text, url, callback_data: data } of rows.flat()) {
    if (!text || (url === undefined) === (data === undefined)) return "can't parse inline keyboard button";
    if (url !== undefined && !acceptsUrl(url)) return 'BUTTON_URL_INVALID';
    if (data === '' || Buffer.byteLength(data ?? '') > 64) return 'BUTTON_DATA_INVALID';
  }
  return undefined;
}

export const buttonsOf = (markup: any) =>
  markup?.inline_keyboard
    ?.flat()
    .map(({ text: label, url, callback_data: data }) => (url ? { label, url } : { label, data }));

/** Only a PNG's size is read. */
export function photoFault({ bytes }: FakeFile): string | undefined {
  if (bytes.length > 10 * 2 ** 20) return `file of size ${bytes.length} bytes is too big for a photo`;
  const data = Buffer.from(bytes);
  if (data.length < 24 || data.toString('latin1', 12, 16) !== 'IHDR') return undefined;
  const [width, height] = [data.readUInt32BE(16), data.readUInt32BE(20)];
  const isOdd = width + height > 10_000 || Math.max(width / height, height / width) > 20;
  return isOdd ? 'PHOTO_INVALID_DIMENSIONS' : undefined;
}

/** The violations that fail a rich message. Telegram mends or acts on the others. */
export const RICH_REFUSED = {
  blank: 'rich message must be non-empty',
  malformed: "can't parse InputRichBlock",
  'empty list': 'list must be non-empty',
  'mixed list': 'list must be either ordered or unordered',
  'lone surrogate': 'text must be encoded in UTF-8',
  'refused URL': 'Wrong HTTP URL',
  // The wording of these is not documented.
  'too long': 'RICH_MESSAGE_INVALID',
  'too many blocks': 'RICH_MESSAGE_INVALID',
  'too many columns': 'RICH_MESSAGE_INVALID',
  'too deep': 'RICH_MESSAGE_INVALID',
};

/** In a form, every parameter is a string. */
export const fromForm = (form: object): any =>
  Object.fromEntries(
    Object.entries(form).map(([key, value]) => [
      key,
      typeof value === 'string' && key !== 'caption' && /^(?:-?\d+$|\{|\[)/.test(value) ? JSON.parse(value) : value,
    ]),
  );
