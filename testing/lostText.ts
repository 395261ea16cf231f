import { readDocument } from '../lib/markdown/readDocument.js';
import type { Content, Document, InlineNode } from '../lib/model/index.js';

/** Source whose letters a faithful channel may drop, change or move. */
const OPTIONAL = [
  /^.*\n(?=[ \t>]*[|:-][ \t|:-]*$)(?=.*\|)/gm, // a table's header
  /(?:```|~~~).*/g, // a fence's language
  /^(?:[ \t>*+-]|\d+[.)](?=\s|$))+(?:\[[xX]\])?/gm, // list numbers and ticks
  /\]\((?:[^()]|\([^()]*\))*\)/g, // a link's address
  /<[^<>\n]*>|&#?\w+;/g, // HTML
];

/** Case and accents are a channel's to change. Lower case would not do: a Greek sigma depends on its neighbours. */
const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .toUpperCase()
    .replaceAll(/\p{M}/gu, '')
    .match(/[\p{L}\p{N}]+|\p{Emoji_Presentation}/gu) ?? [];

/** The first of `parts` that `text` does not have in order. */
function firstMissing(parts: Iterable<string>, text: string): string | undefined {
  let from = 0;
  for (const part of parts) {
    const at = text.indexOf(part, from);
    if (at < 0) return part;
    from = at + part.length;
  }
  return undefined;
}

/** The text that a document has for every channel. A formula may be sent as TeX or as Unicode, and a header may move. */
const plainOf = (nodes: Document | readonly InlineNode[]): string =>
  nodes
    .map((node): string => {
      if (typeof node === 'string') return node;
      if ('children' in node) return plainOf(node.children);
      if (node.type === 'table') return node.rows.flat().map(plainOf).join(' ');
      if (node.type === 'codeBlock') return node.code;
      return node.type === 'code' ? node.text : node.type === 'url' ? node.url : '';
    })
    .join(' ');

/** A word or emoji of `reply`, in capitals, that `messages` lack. Markup and punctuation are not compared. */
export function lostText(reply: string, messages: readonly Content[]): string | undefined {
  const required = OPTIONAL.reduce((text, pattern) => text.replace(pattern, ' '), reply.replaceAll(/\r\n?/g, '\n'));
  const sent = messages.flatMap(({ text }) => wordsOf(text)).join('');
  const lostFrom = (text: string): string | undefined => {
    const words = wordsOf(text);
    // Letters are compared first, because a cut may put markup inside a word. A whole word is easier to report.
    return firstMissing(words.join(''), sent) && firstMissing(words, sent);
  };
  // A channel may be true to the source, or to what it means: `\sum` is not lost if `∑` is sent.
  return lostFrom(required) && lostFrom(plainOf(readDocument(reply)));
}
