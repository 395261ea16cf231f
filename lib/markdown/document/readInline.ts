import { textOf, type InlineNode, type Style } from '../../model/index.js';
import { TARGET } from '../parse/inlineSyntax.js';
import type { Rescanner } from '../parse/rescanner.js';
import type { Span } from '../parse/span.js';
import { findSpans } from '../parse/spans.js';
import { nameOfTag, roleOf } from '../parse/tags.js';
import { cleanProse } from './cleanText.js';
import { compact } from './compact.js';
import { addressNode, decode, decodeAll, formulaOf, nodeOf, scriptOf, type Formulas } from './inlineNodes.js';

/** The content of a paragraph, heading or cell. */
export function readInline(source: string, formulas: Formulas, scanner?: Rescanner): InlineNode[] {
  const text = cleanProse(source);
  const { spans } = scanner?.findSpans(text, true) ?? findSpans(text, 0, true);
  if (spans.length === 0) return text === '' ? [] : [withoutHardBreaks(text)];
  const nodes: InlineNode[] = [];
  new InlineReader(text, spans, formulas).read(0, text.length, nodes);
  return compact(nodes);
}

const withoutHardBreaks = (text: string): string => (text.includes('\\\n') ? text.replaceAll('\\\n', '\n') : text);

/** An address on the model's machine or within its page, which no reader can open. */
const LOCAL =
  /^(?:(?:data|sandbox|file|blob|attachment):|[a-z]:[\\/]|\/(?!\/)|(?:\.\.?|~)[\\/]|#|[\w-]+\/[\w./-]*\.[a-z]\w*(?:[:#][\w:-]+)?$)/i;
const HREF = / href=(?:"([^"]*)"|'([^']*)'|([\w#]+))/;
/** Elements inside more than this many others are read as their content. */
const DEEPEST_ELEMENT = 16;

/** Makes a tree of a text's spans, which come in order of their starts. */
class InlineReader {
  private next = 0;
  /** The styles and links around this place. One inside its own kind adds nothing, so the tree stays shallow. */
  private readonly around: (Style | 'link' | 'element')[] = [];
  /** What begins the next line, once an element has ended this one. It is written when that line has content. */
  private newLine: string | undefined;
  /** The last number of each open HTML list, or nothing for bullets. */
  private readonly lists: (number | undefined)[] = [];

  constructor(
    private readonly text: string,
    private readonly spans: readonly Span[],
    private readonly formulas: Formulas,
  ) {}

  read(from: number, to: number, nodes: InlineNode[]): void {
    /** The spans that add nothing, whose closers are still to be passed. */
    const idle: Span[] = [];
    for (let at = from; ;) {
      const inner = idle.at(-1);
      const end = inner?.to ?? to;
      const span = this.spans[this.next];
      if (span && span.start < end) {
        this.next += 1;
        if (span.kind === 'brackets') continue;
        this.addText(at, span.start, nodes);
        const isRead = this.addSpan(span, nodes);
        if (!isRead) idle.push(span);
        at = isRead ? span.end : span.from;
      } else {
        this.addText(at, end, nodes);
        if (!inner) return;
        at = inner.end;
        idle.pop();
      }
    }
  }

  private addText(from: number, to: number, nodes: InlineNode[]): void {
    if (from < to) this.add(withoutHardBreaks(this.text.slice(from, to)), nodes);
  }

  private add(node: InlineNode, nodes: InlineNode[]): void {
    const shown = this.newLine !== undefined && typeof node === 'string' ? node.trimStart() : node;
    if (shown === '') return;
    this.beginLine(nodes);
    append(nodes, shown);
  }

  private beginLine(nodes: InlineNode[]): void {
    if (this.newLine === undefined) return;
    const last = nodes.at(-1);
    if (typeof last === 'string') append(nodes, (nodes.pop() as string).trimEnd());
    append(nodes, (nodes.length > 0 ? '\n' : '') + this.newLine);
    this.newLine = undefined;
  }

  /** Returns false for a span that only passes its content on. */
  private addSpan(span: Span, nodes: InlineNode[]): boolean {
    const { kind, start, from, to, end } = span;
    switch (kind) {
      case 'bold':
      case 'italic':
      case 'strike':
        return this.addStyle(kind, span, nodes);
      case 'link':
      case 'image':
        return this.addLink(this.addressOf(span), span, nodes);
      case 'pipedLink':
        return this.addLink(decodeAll(this.text.slice(start + 1, from - 1)), span, nodes);
      case 'element':
        return this.around.length < DEEPEST_ELEMENT && this.addElement(span, nodes);
      case 'wrapper':
        this.passWrapper(this.text.slice(start, end));
        return true;
      case 'tex':
        this.add(formulaOf(this.text.slice(from, to), this.formulas), nodes);
        return true;
      case 'reference':
        this.read(from, to, nodes);
        // The name stays, since it leads the reader to the address further down.
        if (end - to > '][]'.length) this.add(` ${this.text.slice(to + 1, end)}`, nodes);
        return true;
      default:
        this.add(nodeOf(kind, this.text.slice(from, to)), nodes);
        return true;
    }
  }

  private addStyle(style: Style, span: Span, nodes: InlineNode[]): boolean {
    if (this.around.includes(style)) return false;
    this.beginLine(nodes);
    nodes.push({ type: style, children: compact(this.within(style, span, [])) });
    return true;
  }

  private addLink(url: string, span: Span, nodes: InlineNode[]): boolean {
    const label = this.text.slice(span.from, span.to).trim();
    // An image inside a link is only its label.
    if (label !== '' && (this.around.includes('link') || LOCAL.test(url))) return false;
    this.beginLine(nodes);
    const children = this.within('link', span, []);
    if (label === '' || label === url) append(nodes, /^data:/i.test(url) ? '[image]' : addressNode(url));
    else if (`mailto:${label}` === url) append(nodes, label);
    else nodes.push({ type: 'link', url, children: compact(children) });
    return true;
  }

  private addElement(span: Span, nodes: InlineNode[]): boolean {
    const tag = this.text.slice(span.start, span.from);
    const role = roleOf(nameOfTag(tag));
    if (role === 'bold' || role === 'italic' || role === 'strike') return this.addStyle(role, span, nodes);
    if (role === 'link') return this.addLink(decodeAll(HREF.exec(tag)?.slice(1).join('') ?? ''), span, nodes);
    if (role === 'plain') return false;
    if (role === 'code') {
      this.add(nodeOf('code', decodeAll(this.text.slice(span.from, span.to))), nodes);
    } else if (role === 'subscript' || role === 'superscript') {
      this.beginLine(nodes);
      const children = this.within('element', span, []);
      if (children.some((node) => typeof node !== 'string' && node.type === 'link')) nodes.push(...children);
      else append(nodes, scriptOf(role === 'subscript' ? '_' : '^', textOf(children)));
    } else {
      if (role === 'wrapper') this.passWrapper(tag);
      this.newLine = role === 'item' ? this.nextMarker() : (this.newLine ?? '');
      if (role !== 'title' || !this.addStyle('bold', span, nodes)) this.within('element', span, nodes);
      if (role === 'wrapper') this.passWrapper(this.text.slice(span.to, span.end));
      this.newLine = '';
    }
    return true;
  }

  private passWrapper(tag: string): void {
    if (/^<\/[uo]l/.test(tag)) this.lists.pop();
    else if (/^<[uo]l/.test(tag)) this.lists.push(tag[1] === 'o' ? 0 : undefined);
    this.newLine ??= '';
  }

  private nextMarker(): string {
    const { lists } = this;
    const last = lists.at(-1);
    if (last === undefined) return lists.length > 1 ? '◦ ' : '• ';
    lists[lists.length - 1] = last + 1;
    return `${last + 1}. `;
  }

  private within(kind: Style | 'link' | 'element', { from, to }: Span, nodes: InlineNode[]): InlineNode[] {
    this.around.push(kind);
    this.read(from, to, nodes);
    this.around.pop();
    return nodes;
  }

  private addressOf({ to }: Span): string {
    if (this.text.startsWith('data:', to + ']('.length)) return 'data:';
    TARGET.lastIndex = to + 1;
    const [, inBrackets, bare] = TARGET.exec(this.text) ?? [];
    return (inBrackets ?? bare ?? '').replace(
      /\\([!-/:-@[-`{-~])|&#?\w+;/g,
      (all, char?: string) => char ?? decode(all),
    );
  }
}

/** Neighbouring text is joined, so that no escape or entity can hide a word from a writer. */
function append(nodes: InlineNode[], node: InlineNode): void {
  const last = nodes.length - 1;
  if (typeof node === 'string' && last >= 0 && typeof nodes[last] === 'string') nodes[last] += node;
  else if (node !== '') nodes.push(node);
}
