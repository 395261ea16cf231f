import type { InlineNode } from '../model/index.js';
import type { Mark, Page } from './page.js';
import { addressAfter, formulaAsText } from './shownAs.js';

/** Writes the content of a paragraph, heading or cell. */
export function writeInline(page: Page, nodes: readonly InlineNode[]): void {
  const writer = new InlineWriter(page);
  writer.write(nodes);
  writer.flush();
}

export const bold = (children: readonly InlineNode[]): InlineNode[] => [{ type: 'bold', children }];

class InlineWriter {
  /** Text is gathered up to the next change of marks, so that a style which adds none cannot hide a word. */
  private gathered = '';

  constructor(private readonly page: Page) {}

  write(nodes: readonly InlineNode[]): void {
    const { page } = this;
    for (let index = 0; index < nodes.length; index += 1) {
      const node = nodes[index] as InlineNode;
      if (typeof node === 'string') {
        this.gathered += node;
      } else if (node.type === 'code') {
        this.flush();
        page.code(node.text);
      } else if (node.type === 'math') {
        this.write([formulaAsText(node)]);
      } else if (node.type === 'url') {
        this.flush();
        page.url(node.url);
      } else if (node.type === 'link') {
        const mark = page.linkMark(node.url, node.children);
        this.marked(mark, node.children);
        if (!mark) this.write(addressAfter(node.children, node.url));
      } else {
        this.marked(page.styleMark(node.type), node.children);
      }
    }
  }

  flush(): void {
    if (this.gathered !== '') this.page.plain(this.gathered);
    this.gathered = '';
  }

  private marked(mark: Mark | undefined, children: readonly InlineNode[]): void {
    const { marks } = this.page;
    if (!mark || marks.includes(mark)) return this.write(children);
    this.flush();
    marks.push(mark);
    this.write(children);
    this.flush();
    marks.pop();
  }
}
