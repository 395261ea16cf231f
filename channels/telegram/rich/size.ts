import { byteLength } from '../../../lib/render/index.js';
import type { RichBlock, RichText } from './blocks.js';

interface Size {
  characters: number;
  /** Nested blocks, list items and table rows count. */
  blocks: number;
  /** The bytes of the longest string. */
  bytes: number;
}

/** Counting bytes takes a copy, so a string that cannot be the longest is passed over. */
const MOST_BYTES_A_UNIT = 3;

/** Remembered, because each of the channel's limits asks for the same message's size. */
const sizes = new WeakMap<readonly RichBlock[], Size>();

export function sizeOf(message: readonly RichBlock[] = []): Size {
  const known = sizes.get(message);
  if (known) return known;
  const size = { characters: 0, blocks: 0, bytes: 0 };

  function addText(text: RichText): void {
    if (typeof text === 'string') {
      size.characters += text.length;
      if (text.length * MOST_BYTES_A_UNIT > size.bytes) size.bytes = Math.max(size.bytes, byteLength(text));
    } else if (!('type' in text)) text.forEach(addText);
    else addText('text' in text ? text.text : text.expression);
  }

  function addBlock(block: RichBlock): void {
    size.blocks += 1;
    if (block.type === 'list') {
      size.blocks += block.items.length;
      for (const { blocks } of block.items) blocks.forEach(addBlock);
    } else if (block.type === 'table') {
      size.blocks += block.cells.length;
      for (const row of block.cells) for (const { text } of row) addText(text);
    } else if (block.type === 'blockquote') block.blocks.forEach(addBlock);
    else if (block.type !== 'divider') addText('text' in block ? block.text : block.expression);
  }

  message.forEach(addBlock);
  sizes.set(message, size);
  return size;
}
