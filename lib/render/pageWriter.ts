import { entitiesWithin, type BlockNode, type Content, type Entity, type Writer } from '../model/index.js';
import { BlockWriter, type Count } from './blocks.js';
import type { Page } from './page.js';

/** The state of a page before a top-level block. */
interface Checkpoint {
  readonly block: BlockNode;
  readonly textLength: number;
  readonly entityCount: number;
  readonly count: Count | undefined;
}

interface Memory {
  readonly text: string;
  readonly entities: readonly Entity[];
  readonly checkpoints: Checkpoint[];
}

/** A writer of lines of text. Of two documents that begin with the same blocks, it writes those only once. */
export function pageWriter(newPage: (entities: Entity[]) => Page): Writer<Content> {
  return (document, { tables, cache }) => {
    const memory = (cache?.get(newPage) as Memory | undefined) ?? { text: '', entities: [], checkpoints: [] };
    const { checkpoints } = memory;
    let from = 0;
    while (from < checkpoints.length - 1 && checkpoints[from]?.block === document[from]) from += 1;
    const resumed = checkpoints.splice(from)[0];

    const entities = memory.entities.slice(0, resumed?.entityCount);
    const page = newPage(entities);
    page.text = memory.text.slice(0, resumed?.textLength);
    const writer = new BlockWriter(page, tables);
    for (let index = from, count = resumed?.count; index < document.length; index += 1) {
      const block = document[index] as BlockNode;
      checkpoints.push({ block, textLength: page.text.length, entityCount: entities.length, count });
      count = writer.write(document, index, count);
    }
    cache?.set(newPage, { text: page.text, entities, checkpoints });

    const text = page.text.trimEnd();
    if (entities.length === 0) return { text };
    return { text, entities: text.length === page.text.length ? entities : entitiesWithin(entities, 0, text.length) };
  };
}
