import type { Button, Transport } from '../../lib/transport/index.js';
import { actionsBlock } from './buttons.js';

/** Beside blocks, `text` only fills the notification, and an edit refuses a long one. */
const NOTIFICATION = /^.{0,300}/su;

/** Slack reads mentions even with its markup off. The entities that the dialect wrote mean the same here. */
export const asPlainText = (markdown: string): string =>
  markdown
    .replace(/&(?!amp;|lt;)/g, '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

interface Bodies {
  readonly markdown: (text: string, buttons?: readonly Button[]) => object;
  readonly plain: (text: string, buttons?: readonly Button[]) => object;
  readonly mention: Transport['mention'];
}

/** The parameters that carry a message's text and buttons. */
export function bodies(user: string | undefined, attachments: readonly object[] = []): Bodies {
  // The mention has its own paragraph, so that a heading or list after it still works. Model text cannot begin like
  // this, because the dialect escapes its mentions.
  const mentionLine = user ? `<@${user}>\n\n` : '';
  const unmarked = (text: string): string =>
    text.startsWith(mentionLine) ? mentionLine + asPlainText(text.slice(mentionLine.length)) : asPlainText(text);

  return {
    markdown: (text, buttons) =>
      buttons
        ? {
            text: unmarked(NOTIFICATION.exec(text)?.[0] ?? ''),
            blocks: [{ type: 'markdown', text }, actionsBlock(buttons)],
          }
        : { markdown_text: text },
    plain: (text, buttons) => ({
      text: unmarked(text),
      mrkdwn: false,
      // Blocks of the message itself would hide its text.
      ...(buttons && { attachments: [...attachments, { blocks: [actionsBlock(buttons)] }] }),
    }),
    mention: user ? { add: (content) => ({ ...content, text: mentionLine + content.text }) } : undefined,
  };
}
