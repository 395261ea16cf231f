import { codeAt, indexOf, lastCodeOf, lengthOf } from '../../support/fastStrings.js';
import { endOfMatch } from '../parse/inlineSyntax.js';
import { divideLine, isQuoted, leafOf, Rank, type Line } from '../parse/line.js';
import type { Rule } from './rule.js';

const OPENER_AT_END = /^[^`]*(?:`[^`]+`[^`]+)*?(?:[:：.。→]\**\s*(?=```)|\s(?=```+\w))(?=(`{3,})[\w+#-]*\s*$)/;
/** Tried at a line's end, which spares other lines the search above. */
const AFTER_OPENER = /(?<=```[\w+#-]*\s*)/y;
/** A fence in a list or quote, in Markdown that is shown as code. */
const ONLY_MARKERS = /^[\s>*+\d.)-]*`/;

/** Run this: ```sh */
function openAfterText(line: Line): Line | undefined {
  if (indexOf(line.text, '`') < 0) return undefined;
  if (endOfMatch(AFTER_OPENER, line.text, lengthOf(line.text)) === undefined || isQuoted(line)) return undefined;
  const [text, mark] = OPENER_AT_END.exec(line.text) ?? [];
  if (text === undefined || text.length <= line.at) return undefined;
  const leaf = leafOf('fence', line.offset + text.length, mark, [line.text.slice(text.length)]);
  return divideLine(line, text.length, 'fenceStart', leaf, line.containers.length > 0 ? Rank.nested : Rank.block);
}

/** let n = 2;``` */
function closeAfterCode(line: Line): Line | undefined {
  const { text, leaf } = line;
  if (lastCodeOf(text) !== codeAt(leaf.mark, 0) || line.nesting > 0) return undefined;
  const at = text.indexOf(leaf.mark);
  const isAtEnd = at >= 0 && at === text.length - leaf.mark.length;
  const closes = isAtEnd && leaf.mark[0] === '`' && !ONLY_MARKERS.test(text) && !isQuoted(line);
  return closes ? divideLine(line, at, 'fenceEnd', leaf, Rank.never) : undefined;
}

/** A fence may open at the end of a line of text, and close at the end of a line of code. */
export const midLineFence: Rule = {
  example: 'Run: ```sh\ndf -h\n```',
  nearMiss: 'Type ```\nand go on.',
  wholeLine: { text: openAfterText, fenced: closeAfterCode },
};
