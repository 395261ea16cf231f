// Where a reply may rightly read otherwise than in CommonMark. This looks at the input alone, and errs towards yes.
import { parse } from '../../support/judge.js';
import { blotOut, descendants, extent } from '../mdast.js';

/** Looked for outside code spans and fences. */
const IN_PROSE = {
  'unfenced code':
    /[;{]\s*$|^\s*(?:(?:import|from|def|class|const|let|var|sudo|pip3?|npm|git|curl|SELECT|INSERT|CREATE|UPDATE) |\$ |\/[/*]|#[!a-z[]|<[?!a-z]|[\w.[\], ]+ (?:=|<-) |[\w.@]+\(.*\)$|[a-z_][\w-]*:\s*$|(?:for|if|while|with) .*:$)/m,
  'literal marks':
    /__\w+__|[\p{sc=Latin}\p{N})\]}%]\*+[\p{sc=Latin}\p{N}([|$]|\*\.\w|\*\/|[/\\(]\*[)*.]|\*(?:args|kwargs)|[\w:.%]\\[.\\_]|^ *>[=\d]/mu,
  'loose bold': /[^\w\s*]\*\*\w+(?![^*\n]*\*\*)|\*\*[^*\n]+ \*\*(?!\w)|[\p{L}\w]\*\*["“«„`[]/u,
  'HTML tags': /<\/[a-z][a-z\d]*>|<[a-z]+ [\w-]+=|<(?:[uo]l|li|details|p|hr)\b/i,
  'a fence in mid-line': /\S *```/,
  'loose tables': /^ *[-*+] .*\|.*\n *\|? *:?-/m,
  'loose lists':
    /^[> ]*•|^[> ]*(?:[-+*]|#+|\d+[.)])[^\S \t\n]|^( *)\d+[.)] .*\n+\1 {2}[-+*] |^ {4,}(?:[-+*]|\d+[.)]) /m,
  'references and notes': /\]\[|\[[!^]|^ *\[[^\]]+\]:|<https?:[^\s>]*\|/m,
  backslashes: /\\[^\w\s*_~`[\]()<>&$#|]| \\$/m,
  signs: /^[> ]*\+ |\d\n[> ]*[-*] .*\d/m,
  'commands and settings': /^\s*(?:[a-z][\w.-]+ .*(?:--?[a-z]|install|add|clone)|[A-Z_]+=|\[\w|\{\s*"|@@|--- )|\{\s*"/m,
  'local links': /\]\(\s*<?(?!https?:|mailto:)/,
};

const TEX = /\$[^$]+\$|\\[([]|\\[a-z]+[{[]/;

export const mayHoldTex = (markdown: string): boolean => TEX.test(markdown);

/** The names of the departures from CommonMark that may apply to a reply, but for TeX. */
export function departuresIn(markdown: string): string[] {
  const source = markdown.replaceAll(/\r\n?/g, '\n');
  const nodes = descendants(parse(source));
  const sourcesOf = (type: string): string[] =>
    nodes.filter((node) => node.type === type).map((node) => source.slice(...extent(node)));
  const isFenced = (code: string): boolean => /^ *(?:```|~~~)/.test(code);
  const code = nodes.filter(
    (node) => node.type === 'inlineCode' || (node.type === 'code' && isFenced(source.slice(...extent(node)))),
  );
  const prose = blotOut(source, code);
  const found = {
    ...Object.fromEntries(Object.entries(IN_PROSE).map(([name, pattern]) => [name, pattern.test(prose)])),
    'indented prose': sourcesOf('code').some((block) => !isFenced(block)),
    'loose fences': sourcesOf('code').some((block) =>
      /^ *[`~]+[\w+#.-]*(?:[^\w+#.\s`~-]| +\S)|\n *[`~]{3,} ?\w|[^\s`]```/.test(block),
    ),
    'a wrong delimiter row': sourcesOf('paragraph').some((text) => /^[> ]*\|.*--/m.test(text)),
    'a sentence after a table': sourcesOf('table').some((table) => /^[^|]+$/m.test(table)),
    'a line after an item': sourcesOf('listItem').some((item) => /\n(?:> ?)*[^\s>]/.test(item)),
    'a rule after a sentence': sourcesOf('heading').some((text) => /(?:[.。!！?？]\s*|.{90})\n[> ]*---/.test(text)),
    'an escaped backtick': source.includes('\\`'),
    'a later number': sourcesOf('paragraph').some((text) => /\n[> ]*\d+[.)] /.test(text)),
  };
  return Object.keys(found).filter((name) => found[name as keyof typeof found]);
}
