import { textOf, type InlineNode } from '../model/index.js';
import { formulaAsNodes, hasRightToLeft } from './formulas.js';
import type { Mark, Page } from './page.js';
import { addressAfter } from './shownAs.js';

/** Writes the content of a paragraph, heading or cell. */
export function writeInline(page: Page, nodes: readonly InlineNode[]): void {
  const writer = new InlineWriter(page, nodes);
  writer.write(nodes);
  writer.flush();
}

export const bold = (children: readonly InlineNode[]): InlineNode[] => [{ type: 'bold', children }];

/** A formula on a line of its own takes its direction from the text above it. This much of that is looked at. */
const TEXT_ABOVE = 1000;

class InlineWriter {
  /** Text is gathered up to the next change of marks, so that a style which adds none cannot hide a word. */
  private gathered = '';
  private isRightToLeft: boolean | undefined;

  constructor(
    private readonly page: Page,
    private readonly all: readonly InlineNode[],
  ) {}

  write(nodes: readonly InlineNode[], isFormula = false): void {
    const { page } = this;
    for (let index = 0; index < nodes.length; index += 1) {
      const node = nodes[index] as InlineNode;
      if (typeof node === 'string') {
        this.gathered += isFormula ? page.withoutCommands(node) : node;
      } else if (node.type === 'code') {
        this.flush();
        page.code(node.text);
      } else if (node.type === 'math') {
        this.isRightToLeft ??= hasRightToLeft(textOf(this.all)) || hasRightToLeft(page.text.slice(-TEXT_ABOVE));
        this.write(formulaAsNodes(node, this.isRightToLeft), true);
      } else if (node.type === 'url') {
        this.flush();
        page.url(node.url);
      } else if (node.type === 'link') {
        const mark = page.linkMark(node.url, node.children);
        this.marked(mark, node.children);
        if (!mark) this.write(addressAfter(node.children, node.url));
      } else {
        this.marked(page.styleMark(node.type), node.children, isFormula);
      }
    }
  }

  flush(): void {
    if (this.gathered !== '') this.page.plain(this.gathered);
    this.gathered = '';
  }

  private marked(mark: Mark | undefined, children: readonly InlineNode[], isFormula = false): void {
    const { marks } = this.page;
    if (!mark || marks.includes(mark)) return this.write(children, isFormula);
    this.flush();
    marks.push(mark);
    this.write(children, isFormula);
    this.flush();
    marks.pop();
  }
}
