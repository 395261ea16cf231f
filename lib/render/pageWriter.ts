import { entitiesWithin, type Content, type Writer } from '../model/index.js';
import { BlockWriter } from './blocks.js';
import { Copier } from './copier.js';
import type { Page } from './page.js';

/** A writer of lines of text. Of two documents that begin with the same blocks or rows, it writes those only once. */
export function pageWriter(newPage: () => Page): Writer<Content> {
  return (document, { tables, cache }) => {
    const page = newPage();
    const copier = new Copier(page, cache?.get(newPage) as Copier | undefined);
    new BlockWriter(page, copier, tables).writeDocument(document);
    cache?.set(newPage, copier);

    const { entities } = page;
    const text = page.text.trimEnd();
    if (entities.length === 0) return { text };
    return { text, entities: text.length === page.text.length ? entities : entitiesWithin(entities, 0, text.length) };
  };
}
