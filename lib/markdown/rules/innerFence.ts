import { contentOf, Rank, type Line } from '../parse/line.js';
import { isCloser } from '../parse/scanLine.js';
import type { Rule } from './rule.js';

const LABEL = /^[`~]+\s*([A-Za-z][\w+#-]*)\s*$/;

function opensFence(line: Line): boolean {
  const { mark, head } = line.leaf;
  const label = line.text.startsWith(mark, line.at) ? LABEL.exec(contentOf(line))?.[1] : undefined;
  return label !== undefined && label !== LABEL.exec(head[0] ?? '')?.[1];
}

/** A fence for another language inside one of the same length is part of the code, and so is the next closer. */
export const innerFence: Rule = {
  example: '```md\n```sh\nmake\n```\n```',
  nearMiss: '```sh\nls\n```sh\nmake\n```',
  inFence(line, previous) {
    // The closer of an inner fence still counts as inside it.
    const hasClosed = previous.nesting > 0 && isCloser(contentOf(previous), line.leaf.mark);
    line.nesting = previous.nesting - (hasClosed ? 1 : 0) + (opensFence(line) ? 1 : 0);
    if (line.kind === 'fenceEnd' && line.nesting > 0)
      Object.assign(line, { kind: 'code', rank: Rank.line, lazy: previous.lazy });
  },
};
