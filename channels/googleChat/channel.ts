import {
  basicMarkdownWriter,
  byteLength,
  defineChannel,
  renderWith,
  ZERO_WIDTH_SPACE,
} from '../../lib/render/index.js';

/** A whole message may have 32,000 bytes. The rest is for its thread and its buttons. */
const MOST_TEXT_BYTES = 28_000;
/** `<users/all>` in Chat's own marks, and `<chat-user …>` in its Markdown. Nothing says that code is spared. */
const MENTION = /<(?=users\/|chat-user\b)/gi;

/** Google Chat, as a message whose `markupSyntax` is `MARKUP_SYNTAX_MARKDOWN`. */
export const googleChat = defineChannel({
  id: 'googleChat',
  textChunkLimit: 4000,
  platformLimit: MOST_TEXT_BYTES,
  coalesceMinChars: 1500,
  config: { name: 'googlechat' },
  render: renderWith(basicMarkdownWriter((text) => text.replace(MENTION, `<${ZERO_WIDTH_SPACE}`))),
  caps: [{ name: 'bytes', max: MOST_TEXT_BYTES, measure: ({ text }) => byteLength(text) }],
});
