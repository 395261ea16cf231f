// oxlint-disable-next-line no-control-regex
const UNSENDABLE = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e]/g;
/** Most text has none of those, no surrogate and no tab, which one quick pass can tell. */
const SUSPECT = /[^\n\x20-\x7e\xa0-\u2027\u202f-\ud7ff\ue000-\uffff]/;

/**
 * Takes out what platforms refuse or delete, and what could give orders to a terminal or reverse the text after it:
 * control characters, direction overrides and halves of surrogate pairs.
 */
export const cleanText = (text: string): string =>
  !SUSPECT.test(text)
    ? text
    : text.toWellFormed().replace(UNSENDABLE, (char) => (/\s/.test(char) ? ' ' : char === '\0' ? '\ufffd' : ''));

/** Outside code, a tab is also only a space. */
export const cleanProse = (text: string): string => (SUSPECT.test(text) ? cleanText(text.replaceAll('\t', ' ')) : text);
