import { commonMark, ZERO_WIDTH_SPACE, type MarksDialect } from '../../lib/render/index.js';

/** A whole mention, unlike the start of `List<@NonNull String>`. */
const PING = /<(?=(?:!(?:channel|here|everyone|group)|@[\w.-]{1,80})[|>]|!subteam\^)/gi;
/** Channel links and dates notify nobody, and are left to work. */
const ANGLE = /<(?! |#[CG][A-Z\d]+[|>]|!date\^\d+\^[^<>^|]+\|)/g;

/** Standard Markdown, for `markdown_text`. */
export const dialect: MarksDialect = {
  ...commonMark({
    // After an `=`, the tag may be closed by later text, as when an address parts `<img src="` from `">`.
    inText: (text) => text.replace(/[>=]/.test(text) ? ANGLE : /^<(?! )|<(?![ a-z])/g, '&lt;'),
    inCode: (code) => code.replace(PING, `<${ZERO_WIDTH_SPACE}`),
  }),
  quote: 'nested',
  headingLevels: 6,
  bullets: ['-'],
  gfm: true,
};
