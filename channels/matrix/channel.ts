import { byteLength, defineChannel, escapeHtml, htmlWriter, plainWriter } from '../../lib/render/index.js';
import { renderWith, tablesAsLists, webAddress, WORD_JOINER, type Content } from '../../lib/render/index.js';

export interface MatrixContent extends Content {
  /** The event's `formatted_body`. `text` is its `body`. */
  readonly html?: string | undefined;
  /** The user whom the transport's `mention` has added. */
  readonly mentioned?: string | undefined;
}

/** An event holds 65,536 bytes. An edit repeats the text, and encryption adds a third. */
const MOST_JSON_BYTES = 22_000;
/** Clients draw a link to a user or a room as a mention, in place of its label. */
const PERMALINK_HOST = 'matrix.to';

const row = (name: string, cells: readonly string[]): string =>
  `<tr>${cells.map((html) => `<${name}>${html}</${name}>`).join('')}</tr>`;

const toHtml = htmlWriter({
  link(html, url) {
    const address = webAddress(url);
    return address && new URL(address).hostname !== PERMALINK_HOST
      ? `<a href="${escapeHtml(address)}">${html}</a>`
      : undefined;
  },
  // Matrix allows no attribute on a cell, so there is no alignment.
  table: (header, rows) =>
    `<table><thead>${row('th', header)}</thead><tbody>${rows.map((cells) => row('td', cells)).join('')}</tbody></table>`,
});

/** Matrix, as HTML with a plain form. Send it with `m.mentions`, or a name or `@room` in the text notifies people. */
export const matrix = defineChannel<MatrixContent>({
  id: 'matrix',
  textChunkLimit: 4000,
  config: { otherDefaults: { replyToMode: 'off' } },
  render: renderWith((document, context) => ({
    // Clients strip a quote from the start of a reply's `body`, taking it for a copy of the question. A grid would not
    // line up there, as the font is not monospaced.
    text: plainWriter(document, { ...context, tables: 'bullets' }).text.replace(/^>/, `${WORD_JOINER}>`),
    html: toHtml(context.tables === 'bullets' ? tablesAsLists(document) : document),
  })),
  textCopies: ['html'],
  caps: [
    { name: 'bytes', max: MOST_JSON_BYTES, measure: ({ text, html = '' }) => byteLength(JSON.stringify(text + html)) },
  ],
});
