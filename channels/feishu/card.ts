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
  // A paragraph of its own leaves any block after it working. The dialect lets no model text begin like this.
  const greeting = user ? `<at id=${user}></at>\n\n` : '';
  const withoutGreeting = (text: string): string => (text.startsWith(greeting) ? text.slice(greeting.length) : text);

  function plainElements(text: string): object[] {
    const rest = withoutGreeting(text);
    const words = { tag: 'div', text: { tag: 'plain_text', content: defuse(decodeReferences(rest)) } };
    return rest === text ? [words] : [{ tag: 'markdown', content: greeting.trim() }, words];
  }

  /** The line that the list of chats shows. A streamed card would otherwise go on saying that it is being written. */
  function summaryOf(text: string): object {
    const words = decodeReferences(withoutGreeting(text).replace(MARKS, '')).replace(/\s+/g, ' ').trim();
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
    mention: user ? { add: (content) => ({ ...content, text: greeting + content.text }) } : undefined,
  };
}
