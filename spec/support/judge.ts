// Judges a split with a parser that shares no code with the splitter or the renderer.
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfm } from 'micromark-extension-gfm';

type Root = ReturnType<typeof fromMarkdown>;
export type Node = Root | Root['children'][number];

const PLAIN_TEXT_IN_A_CHAT = [
  'htmlFlow',
  'htmlText',
  'definition',
  'emailAutolink',
  'protocolAutolink',
  'wwwAutolink',
  'gfmFootnoteCall',
  'gfmFootnoteDefinition',
  'gfmPotentialFootnoteCall',
  'tasklistCheck',
];

const DIALECT = {
  extensions: [gfm({ singleTilde: false }), cjkFriendlyExtension(), { disable: { null: PLAIN_TEXT_IN_A_CHAT } }],
  // The only transform finds literal autolinks.
  mdastExtensions: gfmFromMarkdown().filter((extension) => !extension.transforms),
};

const GFM = gfm({ singleTilde: false });
const [TILDES] = [GFM.text!['~'.charCodeAt(0)]!].flat();

/**
 * The parser pairs all tildes before any star, or all stars before any tilde, by which it meets first in a paragraph. So
 * half of a paragraph could read otherwise than in the whole. With this, stars and underscores always go first.
 */
const TILDES_LAST: typeof TILDES = {
  ...TILDES!,
  resolveAll(events, context) {
    const [stars] = [context.parser.constructs.text['*'.charCodeAt(0)]!].flat();
    return TILDES!.resolveAll!(stars!.resolveAll!(events, context), context);
  },
};

// With `attentionMarkers`, a tilde beside a star would let it open or close where the spec does not.
const STRICT = {
  ...DIALECT,
  extensions: [
    {
      ...GFM,
      text: { ...GFM.text, ['~'.charCodeAt(0)]: TILDES_LAST },
      insideSpan: { null: [TILDES_LAST] },
      attentionMarkers: { null: [] },
    },
    { disable: { null: PLAIN_TEXT_IN_A_CHAT } },
  ],
};

/** Against the spec, the parser keeps a line's indentation in a code span. That shows where a line break pads the span. */
function withoutIndentedPadding(node: Node | null, source: string): Node | null {
  if (node?.type !== 'inlineCode') return node;
  const first = /[^`]/.exec(source.slice(node.position!.start.offset))![0];
  const value = first === '\n' ? node.value.replace(/^[ \t]+/, '') : node.value;
  return { ...node, value: /\s/.test(first) ? value.replace(/\n[ \t]*$/, '') : value };
}

/**
 * Without the amendment for emphasis beside Chinese, Japanese and Korean. Against the spec, the parser then takes no
 * symbol of two code units for one, so it is given a pair of Braille patterns in the place of each.
 */
export function parseStrictly(markdown: string): Root {
  const symbols: string[] = [];
  const masked = markdown.replaceAll(/\r\n?/g, '\n').replaceAll(/(?=\p{S})[\u{10000}-\u{10ffff}]/gu, (symbol) => {
    if (!symbols.includes(symbol)) symbols.push(symbol);
    return String.fromCharCode(0x2800 + symbols.indexOf(symbol)).repeat(2);
  });
  const json = JSON.stringify(fromMarkdown(masked, STRICT), (_, node) => withoutIndentedPadding(node, masked));
  return JSON.parse(json.replaceAll(/([\u2800-\u28ff])\1/g, (pair) => symbols[pair.charCodeAt(0) - 0x2800]!));
}

export const parse = (markdown: string): Root => fromMarkdown(markdown.replaceAll(/\r\n?/g, '\n'), DIALECT);

/** One thing a reader sees: a grapheme, a list marker, a rule or an image. */
export interface Sign {
  readonly text: string;
  /** Its formatting, sorted. Depth in a list is left out, since a continued item is dedented. */
  readonly marks: readonly string[];
  /** The white space before it: exact in a code block, else nothing, a space, a line break or a blank line. */
  readonly gap: string;
  /** Which of the text's tables it is in. */
  readonly table?: number | undefined;
}

type Setting = Pick<Sign, 'marks' | 'table'>;

const GAPS = ['', ' ', '\n', '\n\n'];
const segmenter = new Intl.Segmenter('und', { granularity: 'grapheme' });
const graphemes = (word: string): string[] =>
  /^[!-~]*$/.test(word) ? word.split('') : Array.from(segmenter.segment(word), ({ segment }) => segment);

const marked = (setting: Setting, mark: string): Setting => ({
  ...setting,
  marks: [...new Set([...setting.marks, mark])].toSorted(),
});

/** What a reader sees in Markdown. */
export const see = (markdown: string): Sign[] => signsOf(parse(markdown));

function signsOf(tree: Root): Sign[] {
  const signs: Sign[] = [];
  let gap = '';
  let tables = 0;

  const widen = (to: string): void => {
    if (GAPS.indexOf(to) > GAPS.indexOf(gap)) gap = to;
  };
  const show = (text: string, setting: Setting): void => {
    signs.push({ text, gap, ...setting });
    gap = '';
  };
  const write = (text: string, setting: Setting, onSpace: (space: string) => void): void => {
    for (const [, space = '', word = ''] of text.matchAll(/(\s+)|(\S+)/g)) {
      if (space) onSpace(space);
      for (const grapheme of graphemes(word)) show(grapheme, setting);
    }
  };
  const visitAll = (nodes: readonly Node[], setting: Setting): void => nodes.forEach((node) => visit(node, setting));

  function visit(node: Node, setting: Setting): void {
    switch (node.type) {
      case 'text':
        return write(node.value, setting, (space) => widen(space.includes('\n') ? '\n' : ' '));
      case 'inlineCode':
        return write(node.value, marked(setting, 'code'), () => widen(' '));
      case 'break':
        return widen('\n');
      case 'image':
        return show(node.alt ?? '', marked(setting, `image ${node.url}`));
      case 'link':
        return visitAll(node.children, marked(setting, `link ${node.url}`));
      case 'emphasis':
      case 'strong':
      case 'delete':
        return visitAll(node.children, marked(setting, node.type));
      default:
        gap = '\n\n';
        visitBlock(node, setting);
        gap = '\n\n';
    }
  }

  function visitBlock(node: Node, setting: Setting): void {
    switch (node.type) {
      case 'root':
      case 'paragraph':
        return visitAll(node.children, setting);
      case 'heading':
        return visitAll(node.children, marked(setting, `heading ${node.depth}`));
      case 'thematicBreak':
        return show('―', marked(setting, 'rule'));
      case 'blockquote': {
        const depth = setting.marks.filter((mark) => mark.startsWith('quote')).length;
        return visitAll(node.children, marked(setting, `quote ${depth + 1}`));
      }
      case 'code':
        return write(node.value, marked(setting, `code block ${node.lang ?? ''}`.trim()), (space) => {
          gap = (gap + space).replaceAll(/[ \t]+\n/g, '\n');
        });
      case 'list':
        return node.children.forEach((item, index) => {
          gap = '\n\n';
          show(node.ordered ? `${(node.start ?? 1) + index}.` : '•', marked(setting, 'marker'));
          visitAll(item.children, setting);
        });
      case 'table': {
        const inTable = { ...setting, table: tables++ };
        return node.children.forEach((row, index) => {
          widen('\n');
          // Cells beyond the header's are not shown.
          row.children.slice(0, node.align?.length).forEach((cell, column) => {
            widen(' ');
            visitAll(cell.children, marked(marked(inTable, index === 0 ? 'header' : 'body'), `column ${column + 1}`));
          });
        });
      }
      default:
        throw new Error(`The judge cannot read a ${node.type}.`);
    }
  }

  visit(tree, { marks: [] });
  return signs;
}

const label = (sign: Sign | undefined): string =>
  sign ? `${JSON.stringify(sign.text)} (${sign.marks.join(', ') || 'plain'})` : 'nothing';

const headerOf = (signs: readonly Sign[], table: number): Sign[] =>
  signs.filter((sign) => sign.table === table && sign.marks.includes('header'));

/**
 * What a message adds to those before it. If it goes on with the table that they ended in, that is without its header.
 * Where a table that begins alike comes next, it could be either.
 */
function additionsOf(shown: Sign[], whole: readonly Sign[], at: number): Sign[][] {
  const table = whole[at - 1]?.table;
  if (table === undefined) return [shown];
  const header = headerOf(whole, table).map(label);
  if (!header.every((expected, index) => expected === label(shown[index]))) return [shown];
  const mayBeginTable = whole[at]?.marks.includes('header') && label(whole[at]) === label(shown[0]);
  return [...(mayBeginTable ? [shown] : []), shown.slice(header.length)];
}

/** A cut swallows the white space it falls in, but not the indentation of a line of code. */
function sameGap(expected: Sign, shown: Sign, atCut: boolean): boolean {
  if (!atCut) return expected.gap === shown.gap;
  return !expected.gap.includes('\n') || expected.gap.split('\n').at(-1) === shown.gap.split('\n').at(-1);
}

function differenceAt(at: number, whole: readonly Sign[], added: readonly Sign[]): string | undefined {
  for (const [index, shown] of added.entries()) {
    const expected = whole[at + index];
    if (!expected || label(expected) !== label(shown)) return `${label(shown)} for ${label(expected)}`;
    if (!sameGap(expected, shown, index === 0))
      return `${JSON.stringify(shown.gap)} for ${JSON.stringify(expected.gap)} before ${label(shown)}`;
  }
  return undefined;
}

/** Describes the first difference between a reply and its messages, each read alone. A faithful split has none. */
export function damage(reply: string, messages: readonly string[], read = parse): string | undefined {
  const whole = signsOf(read(reply));
  /** How far the messages so far may have come. */
  let places = [0];
  for (const message of messages) {
    const fault = (what: string): string => `${what} in ${JSON.stringify(message)}`;
    if (!message.isWellFormed()) return fault('half a surrogate pair');
    if (message.trim() === '') return fault('no text');
    const shown = signsOf(read(message));
    const tries = places.flatMap((at) =>
      additionsOf(shown, whole, at).map((added) => ({ end: at + added.length, wrong: differenceAt(at, whole, added) })),
    );
    places = [...new Set(tries.filter(({ wrong }) => !wrong).map(({ end }) => end))];
    if (places.length === 0) return fault(tries[0]!.wrong!);
  }
  const at = Math.max(...places);
  return at < whole.length ? `text lost from ${label(whole[at])} on` : undefined;
}
