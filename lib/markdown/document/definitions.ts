/** CommonMark's link reference definitions, such as `[guide]: https://example.com`, and the links that use them. */
import { endOfMatch, LINK_LABEL, DEFINITION } from '../parse/inlineSyntax.js';
import { contentOf, withText, type Line } from '../parse/line.js';
import { closeBracket, endOfTarget, mayCloseLink } from '../parse/links.js';
import type { Scan, Step } from '../parse/scan.js';
import { decodeAddress } from './inlineNodes.js';
import type { Reading } from './reading.js';

interface Definitions {
  /** By label. */
  readonly addresses: ReadonlyMap<string, string>;
  /** The same lines, with those of the definitions blank. */
  readonly lines: readonly Line[];
}

/** Labels match whatever their case and spacing. Going through lower case first makes `ẞ` match `SS`. */
const keyOf = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase();

/** The definitions that begin the paragraphs among some lines, if there are any. */
export function findDefinitions(all: readonly Line[]): Definitions | undefined {
  const addresses = new Map<string, string>();
  const lines = all.slice();
  all.forEach((first, from) => {
    if (first.kind !== 'text' || first.offset !== first.leaf.start || first.text[first.at] !== '[') return;
    let to = from + 1;
    while (all[to]?.kind === 'text' && all[to]?.leaf === first.leaf) to += 1;
    const text = all.slice(from, to).map(contentOf).join('\n');
    let next = from;
    DEFINITION.lastIndex = 0;
    for (let match; (match = DEFINITION.exec(text)) && keyOf(match[1] as string) !== '';) {
      const [written, label = '', inBrackets, bare = ''] = match;
      if (!addresses.has(keyOf(label))) addresses.set(keyOf(label), decodeAddress(inBrackets ?? bare));
      next += written.trimEnd().split('\n').length;
    }
    // With no text left above it, an underline is text itself.
    if (next === to && all[to]?.kind === 'underline')
      lines[to] = { ...(all[to] as Line), kind: 'text', leaf: { ...first.leaf, mark: '' } };
    for (let index = from; index < next; index += 1)
      lines[index] = { ...withText(all[index] as Line, ''), kind: 'marker', at: 0 };
  });
  return addresses.size > 0 ? { addresses, lines } : undefined;
}

/** A reading in which `[text][label]`, `[label][]` and `[label]` are links, if the label is defined. */
export function withDefinitions(reading: Reading, { addresses }: Definitions): Reading {
  function readReference(scan: Scan, to: number): Step {
    const start = scan.brackets.at(-1);
    if (start === undefined || !mayCloseLink(scan, start) || endOfTarget(scan, to + 1) !== undefined) return undefined;
    const end = endOfMatch(LINK_LABEL, scan.text, to + 1) ?? to + 1;
    const label = scan.text.slice(to + 2, end - 1) || scan.text.slice(scan.text.indexOf('[', start) + 1, to);
    const url = addresses.get(keyOf(label));
    return url === undefined ? undefined : closeBracket(scan, to, end, (span, tree) => tree.addLink(url, span));
  }
  return { ...reading, marks: new Map(reading.marks).set(']', [readReference, ...(reading.marks.get(']') ?? [])]) };
}
