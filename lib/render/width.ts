import stringWidth from 'fast-string-width';

/** Characters that only steer the layout, such as a word joiner. The joiner of emoji stays, since it makes two into one. */
const FORMATTING = /(?!\u200d)\p{Cf}/gu;

/** The columns that a text takes in a monospaced font. */
export const widthOf = (text: string): number =>
  /^[ -~]*$/.test(text) ? text.length : stringWidth(text.replace(FORMATTING, ''));
