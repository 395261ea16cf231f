import { textOf, type Formula, type InlineNode } from '../model/index.js';
import { formulaAsText } from './shownAs.js';

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]/;
/** What stands between these two invisible characters runs from left to right, whatever the text around it does. */
const ISOLATE = '\u2066';
const END_ISOLATE = '\u2069';

export const hasRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

/**
 * A formula as text, with what it boxes in bold. Among Arabic or Hebrew each of its lines is isolated, or a chat app would
 * show `1/M` as `M/1`.
 */
export function formulaAsNodes(formula: Formula, isAmongRightToLeft: boolean): InlineNode[] {
  const nodes = formula.boxed ?? [formulaAsText(formula)];
  if (!isAmongRightToLeft || !needsIsolating(textOf(nodes))) return [...nodes];
  return [ISOLATE, ...nodes.map(isolateLines), END_ISOLATE];
}

/** One whose first word is Arabic or Hebrew, as in `40 מייל × 0.3`, is meant to be read from the right. */
const needsIsolating = (text: string): boolean => text.length > 1 && !hasRightToLeft(/\p{L}/u.exec(text)?.[0] ?? '');

function isolateLines(node: InlineNode): InlineNode {
  if (typeof node === 'string') return node.replaceAll('\n', `${END_ISOLATE}\n${ISOLATE}`);
  return 'children' in node ? { ...node, children: node.children.map(isolateLines) } : node;
}
