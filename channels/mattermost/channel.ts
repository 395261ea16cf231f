import { defineChannel, marksWriter, renderWith, replaceCodeBlocks } from '../../lib/render/index.js';
import { dialectOf } from './dialect.js';

/** Markup that the apps could find where it starts in plain text and ends in the code, link or emphasis beside it. */
const NEEDS_STRICT = [
  /\$[^$\n]+\$(?!\w)/, // a formula
  /(?<!\w):(?:[`[]|https?:)/i, // an emoticon or an emoji
  /\.\p{L}{2,4}\/[^\s`[]{0,200}[`[]/u, // an address with no scheme
  /@(?<=[^\s*`~][*`~]{1,3}[^\s@]{0,64}[a-z\d]@)/i, // an e-mail address
];

const write = marksWriter(dialectOf({ isStrict: false }));
const writeStrictly = marksWriter(dialectOf({ isStrict: true }));

/** Mattermost, as a post's `message`. */
export const mattermost = defineChannel({
  id: 'mattermost',
  textChunkLimit: 4000,
  platformLimit: 16_383,
  coalesceMinChars: 1500,
  config: { previews: true },
  // The only escape for `$` is `&#36;`, which a notification may show as written, so most posts do without it.
  render: renderWith((document, context) => {
    const content = write(document, context);
    const prose = replaceCodeBlocks(content.text, '');
    return NEEDS_STRICT.some((sign) => sign.test(prose)) ? writeStrictly(document, context) : content;
  }),
});
