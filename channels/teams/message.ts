import { escapeHtml } from '../../lib/render/index.js';
import type { Transport } from '../../lib/transport/index.js';
import type { Settings } from './options.js';

export interface MessageActivity {
  readonly type: 'message';
  readonly text: string;
  readonly entities: readonly object[];
  readonly channelData?: object;
}

const TAG_ENTITIES = new Set(['quotedReply', 'mention']);

/** A message without the further fields that only a finished one takes. A tag is of no use without its entity. */
export const textAndTags = ({ text, entities }: MessageActivity): Pick<MessageActivity, 'text' | 'entities'> => ({
  text,
  entities: entities.filter((entity) => TAG_ENTITIES.has(Object(entity).type)),
});

export interface Messages {
  /** With `quotes`, it begins with the question. */
  readonly message: (text: string, quotes: boolean, plain?: true) => MessageActivity;
  readonly mention: Transport['mention'];
}

/** A mention or a quote is a tag in the text with an entity beside it. The dialect lets no model text begin with a tag. */
export function messages({ mention: user, replyTo, extra }: Settings): Messages {
  const at = user && {
    type: 'mention',
    mentioned: { id: user.id, name: user.name },
    text: `<at>${escapeHtml(user.name ?? '')}</at>`,
  };
  const quote = { type: 'quotedReply', quotedReply: { messageId: replyTo } };
  return {
    message(text, quotes, plain) {
      const isQuoting = quotes && replyTo !== undefined && !plain;
      return {
        ...extra,
        type: 'message',
        textFormat: plain ? 'plain' : 'markdown',
        text: isQuoting ? `<quoted messageId="${replyTo}"/>\n\n${text}` : text,
        entities: [
          ...(extra.entities ?? []),
          ...(isQuoting ? [quote] : []),
          ...(at && text.startsWith(at.text) ? [at] : []),
        ],
      };
    },
    // The mention has its own paragraph, so that a quote or fence after it still works.
    mention: at && { add: (content) => ({ ...content, text: `${at.text}\n\n${content.text}` }) },
  };
}
