import { decodeHTMLStrict } from 'entities/decode';
import type { InlineNode, Style } from '../../model/index.js';
import { TARGET } from '../parse/inlineSyntax.js';
import { findSpans, type Span } from '../parse/spans.js';
import { cleanText } from './cleanText.js';

/** The content of a paragraph, heading or cell. */
export function readInline(source: string): InlineNode[] {
  const text = cleanText(source.includes('\t') ? source.replaceAll('\t', ' ') : source);
  const nodes: InlineNode[] = [];
  new InlineReader(text).read(0, text.length, nodes);
  return nodes;
}

const decode = (entity: string): string => cleanText(decodeHTMLStrict(entity)).replace(/[\t\n\r]/, ' ');

/** An address as text, or as a link to itself if it is on the web. */
export const addressNode = (url: string): InlineNode =>
  /^https?:\/\/[^\s<>]+$/.test(url) ? { type: 'url', url } : url;

/** Neighbouring text is joined, so that no escape or entity can hide a word from a writer. */
function append(nodes: InlineNode[], node: InlineNode): void {
  const last = nodes.length - 1;
  if (typeof node === 'string' && last >= 0 && typeof nodes[last] === 'string') nodes[last] += node;
  else if (node !== '') nodes.push(node);
}

/** Makes a tree of a text's spans, which come in order of their starts. */
class InlineReader {
  private readonly spans: readonly Span[];
  private next = 0;
  /** The styles and links around this place. One inside its own kind adds nothing, so the tree stays shallow. */
  private readonly around: (Style | 'link')[] = [];

  constructor(private readonly text: string) {
    this.spans = findSpans(text, 0, true).spans;
  }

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
    const text = this.text.slice(from, to);
    append(nodes, text.includes('\\\n') ? text.replaceAll('\\\n', '\n') : text);
  }

  /** Returns false for a span that only passes its content on. */
  private addSpan(span: Span, nodes: InlineNode[]): boolean {
    const { kind, from, to } = span;
    if (kind === 'link' || kind === 'image') return this.addLink(span, nodes);
    if (kind !== 'bold' && kind !== 'italic' && kind !== 'strike')
      append(nodes, leafOf(kind, this.text.slice(from, to)));
    else if (this.around.includes(kind)) return false;
    else nodes.push({ type: kind, children: this.childrenOf(span, kind) });
    return true;
  }

  private addLink(span: Span, nodes: InlineNode[]): boolean {
    const label = this.text.slice(span.from, span.to).trim();
    // An image inside a link is only its label.
    if (label !== '' && this.around.includes('link')) return false;
    const url = this.addressOf(span);
    const children = this.childrenOf(span, 'link');
    if (label === '' || label === url) append(nodes, addressNode(url));
    else if (`mailto:${label}` === url) append(nodes, label);
    else nodes.push({ type: 'link', url, children });
    return true;
  }

  private childrenOf({ from, to }: Span, kind: Style | 'link'): InlineNode[] {
    const children: InlineNode[] = [];
    this.around.push(kind);
    this.read(from, to, children);
    this.around.pop();
    return children;
  }

  private addressOf({ to }: Span): string {
    TARGET.lastIndex = to + 1;
    const [, inBrackets, bare] = TARGET.exec(this.text) ?? [];
    return (inBrackets ?? bare ?? '').replace(
      /\\([!-/:-@[-`{-~])|&#?\w+;/g,
      (all, char?: string) => char ?? decode(all),
    );
  }
}

function leafOf(kind: Span['kind'], content: string): InlineNode {
  switch (kind) {
    case 'code':
      return { type: 'code', text: content.includes('\n') ? content.replaceAll('\n', ' ') : content };
    case 'entity':
      return decode(content);
    case 'lineBreak':
      return '\n';
    case 'url':
    case 'autolink':
      return addressNode(content);
    default:
      return content;
  }
}
