import { defineChannel, plainText } from 'rxjs-reply';

const GSM_BASIC =
  '@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !"#¤%&\'()*+,-./0123456789:;<=>?' +
  '¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà';
/** Each of these is sent as an escape and a second septet. */
const GSM_EXTENDED = '\f^{}\\[~]|€';

/** The room that a text takes, in units of 7 bits. One character outside GSM-7 turns all of it into 16-bit UCS-2. */
export function septets(text: string): number {
  let total = 0;
  for (const character of text) {
    if (GSM_BASIC.includes(character)) total += 1;
    else if (GSM_EXTENDED.includes(character)) total += 2;
    else return Math.ceil((text.length * 16) / 7);
  }
  return total;
}

/** A bullet or a curly quote is not worth more than half of a segment's room. */
const withGsmPunctuation = (text: string): string =>
  text
    .replaceAll(/[•◦–—─]/g, '-')
    .replaceAll(/[‘’]/g, "'")
    .replaceAll(/[“”]/g, '"')
    .replaceAll('…', '...');

/** SMS in which each message is one segment: 160 characters of GSM-7, or 70 code units of UCS-2. */
export const sms = defineChannel({
  id: 'sms',
  textChunkLimit: 160,
  platformLimit: 160,
  tables: 'bullets',
  livePreview: false,
  render: (markdown, context) => ({ text: withGsmPunctuation(plainText.render(markdown, context).text) }),
  measure: ({ text }) => septets(text),
});
