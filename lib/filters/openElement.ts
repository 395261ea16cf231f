import { tagAt } from './tags.js';

/** A tag, a fence, or a paragraph that does not begin with a tag. */
const LANDMARK = /<(\/?)([a-z][\w:.-]{0,60})(?:[ =][^<>\n]{0,200})?>|```|\n[ \t\r]{0,80}\n(?=[^\s<])/gi;
const HAS_NO_CLOSER = /^<(?:br|hr|img|https?:[^>]*)[ />]|\/>$/i;

/**
 * The name of the outermost XML element that is open after `text`, given the one that was open before it.
 * An element opens with a tag that begins a line or that another tag follows, so `Use <b> for bold` opens none.
 */
export function openElementAfter(text: string, before: string | undefined): string | undefined {
  let open = before;
  for (const { 0: tag, 1: slash, 2: name, index } of text.matchAll(LANDMARK)) {
    if (name === undefined || (slash && name === open)) open = undefined;
    else if (open === undefined && !slash && opensElement(text, index, tag)) open = name;
  }
  return open;
}

function opensElement(text: string, at: number, tag: string): boolean {
  const after = text.slice(at + tag.length, at + tag.length + 40);
  const beginsLine = /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, at - 40), at));
  if (HAS_NO_CLOSER.test(tag) || !(/^\s*(?:<|$)/.test(after) || (beginsLine && !after.startsWith(' ')))) return false;
  // A wrapper or a header is about to be removed, so the `<think>` of `<response><think>` is inside nothing.
  const holds = tagAt(text, at)?.format.holds;
  return holds === undefined || holds === 'reasoning' || holds === 'call' || holds === 'result';
}
