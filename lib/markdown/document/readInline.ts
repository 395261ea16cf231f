import type { Formula, InlineNode, Style } from '../../model/index.js';
import { destinationAt } from '../parse/links.js';
import type { Rescanner } from '../parse/rescanner.js';
import { isEmphasis, type InlineTree, type Span } from '../parse/span.js';
import { findSpans } from '../parse/spans.js';
import { cleanProse } from './cleanText.js';
import { compact } from './compact.js';
import { addressNode, completeAddress, decodeAddress, decodeAll, formulaOf, nodeOf } from './inlineNodes.js';
import type { Reading } from './reading.js';

type Formulas = Map<string, Formula>;

/** Reads the content of the paragraphs, headings and cells of one text. */
export class InlineReader {
  /** The formulas of one message by their source, since each of its drafts may read them again. */
  readonly formulas: Formulas = new Map();
  /** A piece is weighed up to the end of a paragraph, and the next reading goes on from the start of that paragraph. */
  private lastSource = '';
  private lastNodes: readonly InlineNode[] = [];

  constructor(private readonly reading: Reading) {}

  read(source: string, scanner?: Rescanner): readonly InlineNode[] {
    if (source !== this.lastSource) this.lastNodes = this.nodesOf(cleanProse(source), scanner);
    this.lastSource = source;
    return this.lastNodes;
  }

  private nodesOf(text: string, scanner: Rescanner | undefined): InlineNode[] {
    const { spans } = scanner?.findSpans(text, true) ?? findSpans(text, 0, true, this.reading);
    if (spans.length === 0) return text === '' ? [] : [withoutHardBreaks(text)];
    const tree = new TreeBuilder(text, spans, this.reading, this.formulas);
    tree.read(0, text.length);
    return compact(tree.nodes);
  }
}

const withoutHardBreaks = (text: string): string => (text.includes('\\\n') ? text.replaceAll('\\\n', '\n') : text);

type Around = Style | 'link' | 'image' | 'element';

/** Makes a tree of a text's spans, which come in order of their starts. */
class TreeBuilder implements InlineTree {
  /** The nodes of the innermost span that is being read. */
  nodes: InlineNode[] = [];
  readonly lists: (number | undefined)[] = [];
  private next = 0;
  private readonly hasHardBreaks: boolean;
  /** The styles and links around this place. One inside its own kind adds nothing, so the tree stays shallow. */
  private readonly around: Around[] = [];
  /** What begins the next line, once this one has been ended. It is written when that line has content. */
  private newLine: string | undefined;

  constructor(
    readonly text: string,
    private readonly spans: readonly Span[],
    private readonly reading: Reading,
    private readonly formulas: Formulas,
  ) {
    this.hasHardBreaks = text.includes('\\\n');
  }

  get depth(): number {
    return this.around.length;
  }

  read(from: number, to: number): void {
    /** The spans whose marks are left out, and whose closers are still to be passed. */
    const unmarked: Span[] = [];
    for (let at = from; ;) {
      const inner = unmarked.at(-1);
      const end = inner?.to ?? to;
      const span = this.spans[this.next];
      if (span && span.start < end) {
        this.next += 1;
        // A span that was shown whole may hold others.
        if (span.kind === 'brackets' || span.start < at) continue;
        this.addText(at, span.start);
        const isRead = this.addSpan(span) !== false;
        if (!isRead) unmarked.push(span);
        at = isRead ? span.end : span.from;
      } else {
        this.addText(at, end);
        if (!inner) return;
        at = inner.end;
        unmarked.pop();
      }
    }
  }

  add(node: InlineNode): void {
    const shown = this.newLine !== undefined && typeof node === 'string' ? node.trimStart() : node;
    if (shown === '') return;
    this.beginLine();
    append(this.nodes, shown);
  }

  addStyle(style: Style, span: Span): boolean {
    // An image's label has no styles.
    if (this.around.includes(style) || this.around.includes('image')) return false;
    this.beginLine();
    const children = this.childrenOf(style, span);
    this.nodes.push({ type: style, children });
    return true;
  }

  addLink(url: string, span: Span): boolean {
    const label = this.text.slice(span.from, span.to).trim();
    // An image inside a link is only its label.
    if (label !== '' && (this.around.includes('link') || this.around.includes('image'))) return false;
    for (const hook of this.reading.link) {
      const isShown = hook(url, span, this);
      if (isShown !== undefined) return isShown;
    }
    this.beginLine();
    const children = this.childrenOf(this.text[span.start] === '!' ? 'image' : 'link', span);
    const isOwnLabel = label === url && url !== '' && span.kind !== 'autolink';
    append(this.nodes, isOwnLabel ? addressNode(url) : { type: 'link', url, children });
    return true;
  }

  addContent({ from, to }: Span): void {
    this.around.push('element');
    this.read(from, to);
    this.around.pop();
  }

  contentOf(span: Span): InlineNode[] {
    this.beginLine();
    return this.childrenOf('element', span);
  }

  breakLine(marker = this.newLine ?? ''): void {
    this.newLine = marker;
  }

  formula(source: string): Formula {
    let formula = this.formulas.get(source);
    if (!formula) this.formulas.set(source, (formula = formulaOf(source)));
    return formula;
  }

  decode(entities: string): string {
    return decodeAll(entities);
  }

  private addText(from: number, to: number): void {
    if (from >= to) return;
    const text = this.text.slice(from, to);
    this.add(this.hasHardBreaks ? withoutHardBreaks(text) : text);
  }

  private beginLine(): void {
    const { nodes, newLine } = this;
    if (newLine === undefined) return;
    if (typeof nodes.at(-1) === 'string') append(nodes, (nodes.pop() as string).trimEnd());
    append(nodes, (nodes.length > 0 ? '\n' : '') + newLine);
    this.newLine = undefined;
  }

  private addSpan(span: Span): boolean | void {
    const { kind, from, to, show } = span;
    if (show) return show(span, this);
    if (isEmphasis(kind)) return this.addStyle(kind, span);
    if (kind === 'link' || kind === 'image') return this.addLink(decodeAddress(destinationAt(this.text, to + 1)), span);
    const content = this.text.slice(from, to);
    if (kind === 'autolink' || kind === 'url') {
      const url = completeAddress(content);
      return /^https?:/.test(content) ? this.add(addressNode(url)) : this.addLink(url, span);
    }
    return this.add(kind === 'tex' ? this.formula(content) : nodeOf(kind, content));
  }

  private childrenOf(kind: Around, { from, to }: Span): InlineNode[] {
    const outer = this.nodes;
    this.nodes = [];
    this.around.push(kind);
    this.read(from, to);
    this.around.pop();
    const children = compact(this.nodes);
    this.nodes = outer;
    return children;
  }
}

/** Neighbouring text is joined, so that no escape or entity can hide a word from a writer. */
function append(nodes: InlineNode[], node: InlineNode): void {
  const last = nodes.length - 1;
  if (typeof node === 'string' && last >= 0 && typeof nodes[last] === 'string') nodes[last] += node;
  else if (node !== '') nodes.push(node);
}
