// What a reader should see of a reply, with room for the ways in which a platform may stand in for Markdown.
import type { MathStyle } from '../../../lib/model/index.js';
import { parse } from '../../support/judge.js';
import type { Node } from '../../support/judge.js';
import { decoded, linkTo } from '../formatting.js';
import type { Mark, Meant } from '../formatting.js';
import { descendants, MARKS } from '../mdast.js';
import { escapeVerbatim } from './asWritten.js';
import { departuresIn, mayHoldTex } from './departures.js';
import { documentTree } from './documentTree.js';

/** One of several texts, none of which has white space. */
export interface Choice {
  readonly oneOf: readonly string[];
  /** Whether white space must come before it. */
  readonly spaced: boolean;
  /** Characters that may come before it, any number of times. */
  readonly filler: string;
  /** Whether the edge of a message will do in its place. */
  readonly orEdge?: true;
  /** The word that it is in. Markers and other stand-ins have none, and may have any formatting. */
  readonly meant?: Meant;
}

/** The characters of a table, whose order depends on its layout. */
export interface Bag {
  readonly all: readonly Choice[];
  readonly filler: string;
}

export type Step = Choice | Bag;

const BULLETS = ['•', '◦', '▪', '-'];
const QUOTE_BARS = '>│';
const TABLE_LINES = `|+:·│─┼${BULLETS.join('')}`;
const LINE_BREAK = /<br\s*\/?>/gi;

const INVISIBLE = /[\s\p{Cc}\u200b\u202a-\u202e\u2060\u2066\u2069]/gu;
export const visible = (text: string): string => text.replaceAll(INVISIBLE, '');

const spellings = (url: string): string[] => [
  ...new Set([url, decoded(url), encodeURI(url.toWellFormed()).replaceAll(/%25(?=[\da-f]{2})/gi, '%')].map(visible)),
];

const labelOf = (link: Node): string =>
  descendants(link)
    .map((node) => ('value' in node ? node.value : node.type === 'image' ? node.alt : ''))
    .join('');

function stepsOf(nodes: readonly Node[], source = '', around: readonly Mark[] = []): Step[] {
  const written = ({ position }: Node): number => Number.parseInt(source.slice(position?.start.offset), 10);
  const steps: Step[] = [];
  let spaced = false;
  let filler = '';
  let targets: string[] = [];
  let [marks, label] = [around, ''];

  const choose = (...oneOf: string[]): void => {
    steps.push({ oneOf, spaced: spaced && !oneOf.includes(''), filler });
    spaced = false;
  };

  function write(text: string, isAlt = false): void {
    for (const word of marks.includes('code') ? [text] : text.split(/(?=\s)/)) {
      const meant = { text: word, marks, label, isAlt };
      for (const character of word) {
        if (/\s/.test(character)) spaced = true;
        if (!visible(character)) continue;
        steps.push({ oneOf: [character], spaced, filler, meant });
        spaced = false;
        // A link that is cut shows its target in both messages.
        if (targets.length > 0) choose('', ...targets);
      }
    }
  }

  function link(node: Node & { url: string }, writeLabel: () => void): void {
    const [before, outer] = [steps.length, targets];
    targets = [...outer, ...spellings(node.url).map((target) => `(${target})`)];
    // An image inside a link is only that link's label.
    if (outer.length === 0) [marks, label] = [[...marks, linkTo(node.url)], labelOf(node)];
    writeLabel();
    if (steps.length === before) choose('', ...targets, ...spellings(node.url));
    targets = outer;
    if (outer.length > 0) choose('', ...outer);
  }

  function item(markers: string[], [first, ...rest]: readonly Node[]): void {
    const [lead, ...inline] = first?.type === 'paragraph' ? first.children : [];
    const [, box, text = ''] = (lead?.type === 'text' && /^\[([ xX])\](\s[^]*)/.exec(lead.value)) || [];
    spaced = true;
    if (!box) {
      choose(...markers);
      return [first ?? [], rest].flat().forEach(visit);
    }
    choose(...markers, ...(markers === BULLETS ? [''] : []));
    choose(box === ' ' ? '☐' : '☑', visible(`[${box}]`));
    [{ type: 'text', value: text } as const, ...inline, ...rest].forEach(visit);
  }

  function visit(node: Node): void {
    const outer = marks;
    marks = [...new Set([marks, MARKS[node.type] ?? []].flat())];
    visitContent(node);
    marks = outer;
  }

  function visitContent(node: Node): void {
    switch (node.type) {
      case 'text':
        return write(node.value.replaceAll(LINE_BREAK, '\n'));
      case 'inlineCode':
        return write(node.value.trim());
      case 'break':
        return write('\n');
      case 'image':
        return link(node, () => write(node.alt ?? '', true));
      case 'link':
        return link(node, () => node.children.forEach(visit));
      case 'emphasis':
      case 'strong':
      case 'delete':
        return node.children.forEach(visit);
      default:
        spaced = true;
        visitBlock(node);
        spaced = true;
    }
  }

  function visitBlock(node: Node): void {
    switch (node.type) {
      case 'code':
        return write(node.value);
      case 'thematicBreak':
        steps.push({ oneOf: ['─'], spaced, filler, orEdge: true });
        return void steps.push({ all: [], filler: `─${filler}` });
      case 'blockquote': {
        const outer = filler;
        filler = QUOTE_BARS;
        choose('');
        node.children.forEach(visit);
        steps.push({ all: [], filler });
        filler = outer;
        return;
      }
      case 'list':
        return node.children.forEach(({ children }, index) => {
          const number = (node.start ?? 1) + index;
          // Numbers that jump may stay as written, or count on from there where they repeat.
          const asMeant = Array.from({ length: index + 1 }, (_, repeats) => written(node.children[index]!) + repeats);
          const numbers = [number, ...asMeant].flatMap((one) => [`${one}.`, `${one})`]);
          item(node.ordered ? numbers : BULLETS, children);
        });
      case 'table': {
        const columns = node.align?.length;
        const rows = node.children.map((row) => choicesOf(row.children.slice(0, columns), marks));
        // GFM hides the cells beyond the header's, but showing them loses nothing.
        const surplus = node.children.flatMap((row) => choicesOf(row.children.slice(columns), marks));
        const optional = rows.flat().filter(({ oneOf }) => oneOf.includes(''));
        const spare = [...(rows[0] ?? []), ...optional, ...surplus].flatMap(({ oneOf }) => oneOf);
        return void steps.push({ all: rows.flat(), filler: [filler, TABLE_LINES, ...spare].join('') });
      }
      default:
        if ('children' in node) node.children.forEach(visit);
    }
  }

  nodes.forEach(visit);
  return steps;
}

const choicesOf = (cells: readonly Node[], marks: readonly Mark[]): Choice[] =>
  stepsOf(cells, '', marks).filter((step) => 'oneOf' in step);

function commonMarkOf(markdown: string): { root: Node; source: string } {
  // An escaped `<br>` is text. The joiner keeps it from passing for a tag once the escape is gone.
  const source = escapeVerbatim(markdown).replaceAll(/(?<=\\<b|&lt;b)(?=r)/gi, '\u2060');
  // A reply that is one mark, such as `*`, is an answer and not an empty list.
  return { root: parse(source.replace(/^(?=[>#*+-]{1,2}\s*$)/, '\\')), source };
}

/** Whether CommonMark says how a reply must read. If not, it must read as our own document says. */
export const followsCommonMark = (markdown: string, math: MathStyle): boolean =>
  (math === 'source' || !mayHoldTex(markdown)) && departuresIn(markdown).length === 0;

export function expectation(markdown: string, math: MathStyle): { steps: Step[]; targets: string[] } {
  const { root, source } = followsCommonMark(markdown, math)
    ? commonMarkOf(markdown)
    : { root: documentTree(markdown, math), source: '' };
  // An image inside a link is only that link's label.
  const labels = new Set(
    descendants(root).flatMap((node) => (node.type === 'link' ? node.children.flatMap(descendants) : [])),
  );
  const targets = descendants(root).flatMap((node) =>
    node.type === 'link' || (node.type === 'image' && !labels.has(node)) ? [node.url] : [],
  );
  return { steps: stepsOf([root], source), targets };
}
