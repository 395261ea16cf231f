import { tagAt } from './tags.js';

/** A tag, a fence, or a paragraph that does not begin with a tag. */
const LANDMARK = /<(\/?)((?:[a-z]{1,12}:)?[a-z][\w.-]{0,60})(?:[ =][^<>\n]{0,200})?>|```|\n[ \t\r]{0,80}\n(?=[^\s<])/gi;
const HAS_NO_CLOSER = /^<(?:br|hr|img)[ >]|\/>$/i;
const CONTEXT = 24;

/**
 * The name of the outermost XML element that is open after `text`, given the one that was open before it and the
 * characters just before it. Only a tag that stands as XML does opens one, so `List<String>` and `Use <b> here` do not.
 */
export function openElementAfter(text: string, before: string, openBefore: string | undefined): string | undefined {
  let open = openBefore;
  for (const { 0: tag, 1: slash, 2: name, index } of text.matchAll(LANDMARK)) {
    if (name === undefined || (slash && name === open)) open = undefined;
    else if (open === undefined && !slash) {
      const left = index < CONTEXT ? before + text.slice(0, index) : text.slice(index - CONTEXT, index);
      if (opensElement(left, tag, text.charAt(index + tag.length))) open = name;
    }
  }
  return open;
}

/** With no `next` character, what follows is the tag that is being judged. */
function opensElement(before: string, tag: string, next: string): boolean {
  const beginsBlock = /(?:^|[\n:：])[ \t]*$/.test(before) && next !== ' ';
  const holdsTag = (next === '<' || next === '') && !/\w$/.test(before);
  if (HAS_NO_CLOSER.test(tag) || !(beginsBlock || holdsTag)) return false;
  // A wrapper or a header is about to be removed, so the `<think>` of `<response><think>` is inside nothing.
  const holds = tagAt(tag, 0)?.format.holds;
  return holds === undefined || holds === 'reasoning' || holds === 'call' || holds === 'result';
}
