import { codeAt, lastCodeOf, lengthOf } from '../../support/fastStrings.js';
import { endOfMatch } from './inlineSyntax.js';
import { contentOf, leafOf, Rank, restOf, type Leaf, type Line, type LineKind } from './line.js';

const OPENER_AT_END = /^[^`]*(?:`[^`]+`[^`]+)*?(?:[:：.。→]\**\s*(?=```)|\s(?=```+\w))(?=(`{3,})[\w+#-]*\s*$)/;
/** Tried at a line's end, which spares other lines the search above. */
const AFTER_OPENER = /(?<=```[\w+#-]*\s*)/y;
const LABEL = /^[`~]+\s*([A-Za-z][\w+#-]*)\s*$/;
const OPENER = /^[`~]+(?: ?[\w+#.-]+(?:\s+|$|(?=[{[<]))|\s*)/;
/** What documentation tools put after a language: a file name, `title="a"` or `{1,3}`. */
const ATTRIBUTES = /^(?:[\w./:\\-]+|(?:[\w.-]+ )?[\w-]+=(?:".*"|\S+)|\{[^":]*\})?\s*$/;
const ONE_WORD = /^[`~]+\w[^\s(<[{]*\s*$/;
/** A fence in a list or quote, in Markdown that is shown as code. */
const ONLY_MARKERS = /^[\s>*+\d.)-]*`/;
/** A longer first line of a fence is surely code. */
const LONGEST_INFO = 120;

/** Ends a line at index `at`, and returns its rest as a line of another kind. */
function divide(line: Line, at: number, kind: LineKind, leaf: Leaf, rank: Rank): Line {
  const rest = restOf(line, at, at);
  line.text = line.text.slice(0, at);
  return Object.assign(rest, { lazy: false, fragment: false, glued: true, kind, leaf, rank });
}

const isQuoted = ({ containers }: Line): boolean => containers.includes('quote');

/** Run this: ```sh */
export function fenceAfterText(line: Line): Line | undefined {
  if (endOfMatch(AFTER_OPENER, line.text, lengthOf(line.text)) === undefined || isQuoted(line)) return undefined;
  const [text, mark] = OPENER_AT_END.exec(line.text) ?? [];
  if (text === undefined || text.length <= line.at) return undefined;
  const leaf = leafOf('fence', line.offset + text.length, mark, [line.text.slice(text.length)]);
  return divide(line, text.length, 'fenceStart', leaf, line.containers.length > 0 ? Rank.nested : Rank.block);
}

/** let n = 2;``` */
export function fenceAfterCode(line: Line): Line | undefined {
  const { text, leaf } = line;
  if (lastCodeOf(text) !== codeAt(leaf.mark, 0) || !text.endsWith(leaf.mark) || line.nesting > 0 || isQuoted(line))
    return undefined;
  const at = text.indexOf(leaf.mark);
  const closes = leaf.mark[0] === '`' && at === text.length - leaf.mark.length && !ONLY_MARKERS.test(text);
  return closes ? divide(line, at, 'fenceEnd', leaf, Rank.never) : undefined;
}

/** ```json {"a": 1} */
export function codeAfterFence(line: Line): Line | undefined {
  const content = contentOf(line);
  const [opener = ''] = OPENER.exec(content) ?? [];
  const rest = content.slice(opener.length);
  if (line.fragment || (rest.length < LONGEST_INFO && ATTRIBUTES.test(rest))) return undefined;
  if (ONE_WORD.test(content)) return undefined;
  line.leaf = leafOf('fence', line.leaf.start, line.leaf.mark, [opener.trimEnd()], line.leaf.indent);
  return divide(line, line.at + opener.length, 'code', line.leaf, Rank.never);
}

/** Whether a line of code opens a fence as long as its own, for another language. The next closer is then that one's. */
export function opensInnerFence(content: string, { mark, head }: Leaf): boolean {
  const label = content.startsWith(mark) ? LABEL.exec(content)?.[1] : undefined;
  return label !== undefined && label !== LABEL.exec(head[0] ?? '')?.[1];
}
