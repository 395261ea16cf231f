import stringWidth from 'string-width';

const NARROW = String.raw`\x20-\x7e\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027`;
const WIDE = String.raw`\u3000-\u3029\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60`;
const COMMON = /* @__PURE__ */ new RegExp(`^[${NARROW}${WIDE}]*$`);
const WIDE_RUN = /* @__PURE__ */ new RegExp(`[${WIDE}]+`, 'g');
const MAYBE_NO_WIDTH = /[\p{M}\p{Cf}\u1160-\u11ff\u{10000}-\u{10ffff}]/gu;

const count = (text: string): number => 2 * text.length - text.replace(WIDE_RUN, '').length;

/** The columns that a text takes in a monospaced font. Finding its graphemes is slow, and common letters need none of it. */
export const widthOf = (text: string): number => (COMMON.test(text) ? count(text) : stringWidth(text));

/** A quick bound below that. */
export const leastWidthOf = (text: string): number =>
  count(COMMON.test(text) ? text : text.replace(MAYBE_NO_WIDTH, ''));
