import { keepTex } from '../markdown/document/keepTex.js';
import { readDocument } from '../markdown/readDocument.js';
import type { Content, Render, RenderContext, Writer } from '../model/index.js';

/** Makes a channel's `render` of a writer. The splitter then hands the writer what it has read, and no Markdown. */
export function renderWith<C extends Content>(writer: Writer<C>): Render<C> {
  const write: Writer<C> = (document, context) =>
    writer(context.math === 'source' ? keepTex(document) : document, context);
  return Object.assign(
    (markdown: string, context: RenderContext) => write(readDocument(markdown, context.reading), context),
    { write },
  );
}
