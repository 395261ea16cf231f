import type { BlockNode, Document, ListItem } from '../model/index.js';

/** Bullets, or items whose numbers count up by one. */
export interface List {
  readonly type: 'list';
  /** The first number. Missing for bullets. */
  readonly start: number | undefined;
  readonly items: readonly ListItem[];
}

/** The blocks, with their items gathered into lists, for a format that has an element around them. */
export function withLists(blocks: Document): (Exclude<BlockNode, ListItem> | List)[] {
  const gathered: (Exclude<BlockNode, ListItem> | (List & { items: ListItem[] }))[] = [];
  for (const block of blocks) {
    const last = gathered.at(-1);
    if (block.type !== 'item') gathered.push(block);
    else if (last?.type === 'list' && block.number === nextNumber(last) && block.delimiter === last.items[0]?.delimiter)
      last.items.push(block);
    else gathered.push({ type: 'list', start: block.number, items: [block] });
  }
  return gathered;
}

const nextNumber = ({ start, items }: List): number | undefined =>
  start === undefined ? undefined : start + items.length;
