/** What a terminal would obey: controls other than newline and tab, and the marks that reorder or break a line. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069]/gu;

/** Spells out control characters as `\u001b`. Inside a JSON string that still reads back as the same text. */
export const printable = (text: string): string =>
  text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
