import { isPhrase, isSentence } from './codeLook.js';
import { trackFormula } from './displayFormula.js';
import { beginBlock, contentOf, isLabel, leafOf, type Line } from './line.js';
import { codeAfterFence, fenceAfterCode, fenceAfterText } from './looseFence.js';
import { beginUnfencedCode, trackLongString } from './unfencedCode.js';

/**
 * A line is scanned by its start, and these rules need its end. They run once the line after it is asked for, which no
 * slicing changes. They leave the lines before the offset `settled` alone. A line that holds two is divided, and its rest
 * returned.
 */
export function reviseLastLine(lines: readonly Line[], settled: number): Line | undefined {
  const line = lines[lines.length - 1] as Line;
  if (line.offset < settled) return undefined;
  switch (line.kind) {
    case 'text':
      return reviseText(line, lines, settled);
    case 'fenceStart':
      return codeAfterFence(line);
    case 'row':
      if (isSentenceAfterTable(line)) beginParagraph(line);
      return undefined;
    case 'code':
      if (line.leaf.kind === 'fence') return fenceAfterCode(line);
      if (line.leaf.kind === 'unfenced') trackLongString(line);
      else if (line.offset === line.leaf.start && isProse(contentOf(line))) beginParagraph(line);
      return undefined;
    default:
      return undefined;
  }
}

function reviseText(line: Line, lines: readonly Line[], settled: number): Line | undefined {
  if (beginUnfencedCode(lines, settled)) {
    trackLongString(line);
    return undefined;
  }
  if (line.lazy && leavesList(line, lines.at(-2))) beginParagraph(line, []);
  trackFormula(line);
  return fenceAfterText(line);
}

const beginParagraph = (line: Line, containers = line.containers): void =>
  beginBlock(line, 'text', leafOf('paragraph', line.offset), containers);

const isProse = (content: string): boolean => isSentence(content) || isPhrase(content);

const isSentenceAfterTable = ({ text, leaf, fragment }: Line): boolean =>
  !/[|│]/.test(text) && !fragment && leaf.head[0]?.[0] === '|';

/** Whether a line at the left edge, straight after a list, is no part of it. */
function leavesList(line: Line, above: Line | undefined): boolean {
  const [item] = line.containers;
  // A line in lower case is the rest of a sentence that was wrapped.
  if (line.at > 0 || line.fragment || typeof item !== 'object' || /^\p{Ll}/u.test(line.text)) return false;
  // Whoever types bullets lays the text out by eye.
  if (item.list.delimiter === '•') return true;
  // A hard break asks for more of the same item, which only a title in bold overrules.
  return isLabel(line) && (line.text.startsWith('**') || !above?.text.endsWith('  '));
}
