import type { SendOptions, Transport } from '../../lib/transport/index.js';
import { buttonElement } from './buttons.js';
import { defuse, decodeReferences } from './dialect.js';

/** The element that holds the text, by which a stream finds it. */
export const TEXT_ELEMENT = 'reply';

const SUMMARY = /^.{0,60}/su;
const MARKS = /\]\(\S*?\)|[*~`#>|[\u200b](?!\d+;)/g;

interface Form extends Pick<SendOptions, 'plain' | 'buttons'> {
  readonly streaming?: boolean;
}

export interface Cards {
  /** A whole card, as the JSON that every call takes. */
  readonly write: (text: string, form?: Form) => string;
  /** The settings that end a card's stream. */
  readonly closed: (text: string) => string;
  readonly mention: Transport['mention'];
}

export function cardsFor(user: string | undefined, extra: object): Cards {
  // The mention has its own paragraph, so that a heading or list after it still works. Model text cannot begin like
  // this, because the dialect escapes its tags.
  const mentionLine = user ? `<at id=${user}></at>\n\n` : '';
  const withoutMention = (text: string): string =>
    text.startsWith(mentionLine) ? text.slice(mentionLine.length) : text;

  function plainElements(text: string): object[] {
    const rest = withoutMention(text);
    const words = { tag: 'div', text: { tag: 'plain_text', content: defuse(decodeReferences(rest)) } };
    return rest === text ? [words] : [{ tag: 'markdown', content: mentionLine.trim() }, words];
  }

  /** The line that the list of chats shows. A streamed card would otherwise go on saying that it is being written. */
  function summaryOf(text: string): object {
    const words = decodeReferences(withoutMention(text).replace(MARKS, '')).replace(/\s+/g, ' ').trim();
    return { content: defuse(SUMMARY.exec(words)?.[0] ?? '') };
  }

  return {
    write: (text, { plain, buttons = [], streaming = false } = {}) =>
      JSON.stringify({
        ...extra,
        schema: '2.0',
        config: { update_multi: true, streaming_mode: streaming, summary: streaming ? undefined : summaryOf(text) },
        body: {
          elements: [
            ...(plain ? plainElements(text) : [{ tag: 'markdown', element_id: TEXT_ELEMENT, content: text }]),
            ...buttons.map(buttonElement),
          ],
        },
      }),
    closed: (text) => JSON.stringify({ config: { streaming_mode: false, summary: summaryOf(text) } }),
    mention: user ? { add: (content) => ({ ...content, text: mentionLine + content.text }) } : undefined,
  };
}
