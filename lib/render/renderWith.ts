import { readDocument } from '../markdown/document/documentReader.js';
import type { Content, Render, RenderContext, Writer } from '../model/index.js';

/** Makes a channel's `render` of a writer. The splitter then hands the writer what it has read, and no Markdown. */
export const renderWith = <C extends Content>(write: Writer<C>): Render<C> =>
  Object.assign((markdown: string, context: RenderContext) => write(readDocument(markdown), context), { write });
