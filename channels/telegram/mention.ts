import type { TelegramContent } from './rich/blocks.js';

/** A mention by id needs some text to cover, and the user's name is not known. */
const LABEL = '🔔';
/** On a line of its own, since the message may begin with code or a quote. */
const LINE = `${LABEL}\n`;

export const withMention = (content: TelegramContent, id: number): TelegramContent => ({
  ...content,
  text: LINE + content.text,
  entities: [
    { type: 'text_link', offset: 0, length: LABEL.length, url: `tg://user?id=${id}` },
    ...(content.entities ?? []).map((entity) => ({ ...entity, offset: entity.offset + LINE.length })),
  ],
  ...(content.blocks && {
    blocks: [{ type: 'paragraph', text: { type: 'text_mention', text: LABEL, user: { id } } }, ...content.blocks],
  }),
});
