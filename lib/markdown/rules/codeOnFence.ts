import { cleanText } from '../document/cleanText.js';
import { beginParagraph, contentOf, divideLine, leafOf, Rank, type Line } from '../parse/line.js';
import type { Rule } from './rule.js';

/**
 * Only a list tells ` ```json {"a": 1}` from ` ```echo {a,b}`. It is needed only where more follows the first word, and a
 * language that it lacks costs no more than its name being shown.
 */
const LANGUAGE =
  /^(?:(?:ba|z|fi)?sh|shell|console|powershell|bat|c(?:\+\+|pp|#|sharp)?|css|csv|diff|dockerfile|graphql|haskell|html|ini|[jt]sx?|(?:java|type)script|json[5cl]?|kotlin|latex|markdown|md|matlab|mermaid|(?:plain)?text|plain|txt|py|r|rust|scala|sql|toml|vba?|vue|xml|ya?ml)$/i;
/** These also begin commands, as in `go run .`. */
const PROGRAM = /^(?:dart|go|java|lua|perl|php|python3?|ruby|swift)$/i;
const ARGUMENT = /^(?:-|[a-z][\w:.-]*(?:$| (?![=+*/-] )))/;

const FIRST_WORD = /^([`~]+) ?([\w+#.-]*)\s*/;
/** What documentation tools put after a language: a file name, `title="a"` or `{1,3}`. */
const ATTRIBUTES = /^(?:(?:[\w./:\\-]*\.\w+|[\w-]+=(?:"[^"]*"|[^\s"(;]+)|\{[^":]*\})(?:\s+|$)){1,5}$/;
/** One word, which may be any language or file: `zig`, `text/plain`, `python:app.py`, `{r}`, `js{1,3}`. */
const NAME = /^[`~]+\s*(?:\w[\w+#.,:/\\}-]*)?(?:\{[^":]*\})?\s*$/;
/** A longer first line of a fence is surely code. */
const LONGEST_INFO = 120;

/** One word that names no language: the start of a query, a number, an address or a greeting. */
const NO_NAME = /^[`~]+ ?(?:(?:SELECT|INSERT|UPDATE|DELETE|CREATE|WITH|BEGIN)\b|[\d.,]+\s*$|\w+:\/\/|\w+,\s*$)/;
/** After this, `c` or `r` is a variable. */
const OPERATOR = /^(?:[-+*/:]?=|<-) /;
/** `~~~ Welcome ~~~` would make code of all the rest. */
const BANNER = /^~+[^~]+~{3,}\s*$/;

const isLanguage = (word: string): boolean => LANGUAGE.test(word) || PROGRAM.test(word);

/** Where the code begins on a fence's first line, if it holds any. */
function startOfCode(content: string): number | undefined {
  const isShort = content.length < LONGEST_INFO;
  if (isShort && NAME.test(content) && !NO_NAME.test(content)) return undefined;
  const [opener = '', mark = '', word = ''] = FIRST_WORD.exec(content) ?? [];
  const rest = content.slice(opener.length);
  const standsApart = /\s$/.test(opener) || /^[{[<]/.test(rest);
  if (!isLanguage(word) || !standsApart) return content.length - content.slice(mark.length).trimStart().length;
  if (isShort && ATTRIBUTES.test(rest)) return undefined;
  const isCommand = rest[0] === '-' || OPERATOR.test(rest) || (PROGRAM.test(word) && ARGUMENT.test(rest));
  return isCommand ? content.indexOf(word) : opener.length;
}

function divideOpener(line: Line): Line | void {
  const content = contentOf(line);
  if (content[0] === '~' && !line.fragment && BANNER.test(content)) return beginParagraph(line);
  const start = line.fragment ? undefined : startOfCode(content);
  if (start === undefined) return undefined;
  line.leaf = leafOf('fence', line.leaf.start, line.leaf.mark, [content.slice(0, start).trimEnd()], line.leaf.indent);
  return divideLine(line, line.at + start, 'code', line.leaf, Rank.never);
}

/** A fence's first line loses only a language's name and its attributes. */
export const codeOnFence: Rule = {
  example: '```npm install\n```',
  nearMiss: '```sh title="a"\nls\n```',
  wholeLine: { fenceStart: divideOpener },
  // In a fence that holds nothing else, even one word or a file's name is the code.
  code(block, [first, second]) {
    if (first?.kind !== 'fenceStart' || second?.kind !== 'fenceEnd') return block;
    const info = cleanText(contentOf(first).slice(first.leaf.mark.length).trim());
    return isLanguage(info) ? block : { ...block, code: info, language: '' };
  },
};
