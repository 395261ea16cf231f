/** Tells code from prose by the look of one line, which comes without its indentation. */
import { anyOf } from './patterns.js';

const STRING = /"(?:\\.|[^"\\])*"|(?<![A-Za-z]{2})'(?:\\.|[^'\\])*'/g;
const COMMENT = /\s(?:#|\/\/|--\s|\/\*).*/;

/** The line with its strings emptied and its comment gone, as those may hold anything. */
const skeletonOf = (line: string): string => line.replace(STRING, '""').replace(COMMENT, '').trimEnd();

const PROSE = anyOf(
  '',
  // Another script, Markdown or TeX.
  /[^\t -~]/,
  /^(?:[-+*>]\s|\d+[.)]\s|\*\*|[|`]|\$\$|\$.*\$$|!?\[.*\]\()/,
  /`\S.*`[^;)]|\\[([]|\\[a-z]{2,}[{ ]/,
  // The end or start of a sentence, a common word, or four words in a row that are no keywords.
  /[A-Za-z)][.?!]$|^[A-Z][a-z]*,? [a-z]+ [a-z]/,
  /(?:^| )(?:the|are|your?) [a-z]{2}/,
  /(?:\b(?!(?:in|is|not|and|or|if|else|for|as|int|long|const|static|final|void|new|class)\b)[a-z]+,? ){4}/,
);
const SENTENCE_START = /^[A-Z][a-z]*(?:[,:]|'[a-z]+)?(?: (?![=+*/-])|$)/;
const STATEMENT_END = /[;{]$/;

/** A definition by cases, a set, or a function's value. */
const MATHS = /^(?:[A-Z] = \{$|[A-Za-z]\([\w, |]+\) = |let [a-z] = [^("[]*$)/;
/** A sentence about code may begin with some. */
const SENTENCE_END = / [a-z]+ [A-Za-z]+[.?!]$/;

/** What only a program begins a line with. */
const DIRECTIVE = anyOf(
  '',
  // `#!/bin/sh`, `#include <a>`, a comment, `<?php`, `def f(`, `>>> 1 + 1`
  /^#(?:!\/|include\s*[<"]|define (?:[A-Z_]|\w+\()|(?:ifn?def|pragma) \w|\[\w)/,
  /^(?:\/\/ (?!.*\/\/\s*$)|\/\*[*\s](?!.*\*\/ +[A-Z])|\/\*$)/,
  /^<(?:\?php|\?xml|!DOCTYPE|!doctype|(?:html|head|body|script|style|svg|form|template)(?:>\s*$| [\w:-]+=))/,
  /^(?:async )?def [^\s(]+\(|^func \w+\(.*:\s*$|^>>> (?![A-Z][a-z]* [a-z])[!-~]/,
  // SQL
  /^(?:SELECT (?:[\w.*]+,|\*|DISTINCT |\w+\(|.* FROM .*[a-z_;])|SELECT\s*$|INSERT INTO \w|DELETE FROM \w|UPDATE \w+ SET )/,
  /^(?:(?:CREATE|ALTER|DROP) (?:OR REPLACE |UNIQUE )?(?:TABLE|INDEX|VIEW|FUNCTION|PROCEDURE) \w|WITH \w+ AS \()/,
);

const STATEMENT = anyOf(
  '',
  // `import os`, `class A(B):`, `if a.b:`, `main {`, `if a; then`
  /^import (?:[\w.]+(?: as \w+)?(?:, ?[\w.]+)*;?$|.*""|static )|^from [\w.]+ import [\w*(]/,
  /^class (?:\w+\(.*\)|[A-Z][a-z]\w+):$|^(?:for [\w, ()]+ in|if|while|with) .*(?:\w[([_]|[a-z]\.[a-z]|[=!]=).*:$/,
  /^(?:[\w$.#@:*].*)?\{$|^(?:if|for|while) .*; (?:then|do)$/,
  // `package a;`, `run(a);`, `const ab = 1`, `function f()`
  /^(?:package \w|using (?:[A-Z]|\w+\.|namespace )|use \w+::)[\w.:{}, *]*;$|^[A-Za-z_$].*(?:\w\(.*\)|"");$/,
  /^(?:const|var|val|let(?=.*[("[.])) (?:mut )?[\w$]{2,}(?:: \S+)? = |^(?:const|let|var|int) .*=.*;$/,
  /^(?:(?:local )?function [\w.:[\], =]+|(?:int|void) \w+)\(.*\)$|^(?:private|public|static|typedef|namespace) .*;$/,
  // An assignment or a call that no formula could be.
  /^[a-zA-Z_$][\w.]*(?:\[.*\]|(?:, \w+)*) (?:=|<-|:=) (?:[a-z]?""$|(?:new |await )?[a-zA-Z]\w*[._][a-zA-Z][\w.]+\(|.*(?:[([]$|\(.*""))/,
  /^[a-z]\w+(?:, \w+)* = (?:[[{]""|[\w.+*/ -]+;$|[A-Z]+[a-z]{3}\w*\(|[a-z]{2,}_[a-z]{2})/,
  /^(?:print\w*|[a-zA-Z]\w+[._][a-zA-Z][\w.]+)\((?:[^=]*|.*\w=.*)\)$|^@[\w.]+\(.*\)$/,
  // `<div class="a"`, `$ make`, `sudo apt update`, `RUN make`
  /^<[a-z][\w-]* (?:class|id|xmlns\S*)=""/,
  /^\$(?!.* (?:per|each|in|of|to|and|or)(?: |$)) [a-z]{2}[\w-]*(?: [^$]*)?$|^sudo (?:[a-z].*[-/.]\w|apt|\w+ctl |\w+ install )/,
  /^(?:RUN [a-z]|FROM [a-z][\w./-]*:\w)/,
  // A command with an option, or one that fetches a package, and a setting of the environment.
  /^[a-z][\w.-]+(?: [a-z][\w-]*){0,2} --?[A-Za-z][\w-]*(?: |=|$)(?!.*[-+=] )|^[a-z][\w.-]+ [^\\]* \\$/,
  /^(?!(?:then|now|just|and|or|to|also|first|please) )[a-z][\w.-]+ (?:install|add|clone)(?: [\w@.:/=<>"-]+)*$/,
  /^(?:export )?[A-Z][A-Z\d]*_[A-Z\d_]{2,}=\S+$/,
);

/** JSON, and the HTML that lays out a page. A sentence may begin with either, so the line must end as they do. */
const DATA = anyOf(
  '',
  /^(?:\[\s*)?\{\s*"[^"]*"\s*:.*(?:[\]},]\s*$|.{180})|^\[\s*"[^"]*",.*\]\s*$/,
  /^<(?:h[1-6]|p|div|section|article|header|footer|nav|main|table)(?: [^<>]*)?>(?:.*>)?\s*$/,
  /^<(?:h[1-6]|p|div)(?: [^<>]*)?>\S.{200}/,
);

/** Whoever writes emphasis inside a tag uses the tag for formatting too, and shows no page. */
export const hasMarkdown = (html: string): boolean => /(?<![\w/])\*[^\s*][^*]*\*/.test(html);

/** A page does not begin with a minor heading or an aligned paragraph, but a model that mixes HTML into Markdown writes them. */
export const MIXED_IN = /^<(?:h[3-6]>|(?:h[3-6]|p) align=)/;

/** Whether a line can only be code. */
export function isCode(line: string): boolean {
  const first = line[0];
  if ((first === '{' || first === '[' || first === '<') && DATA.test(line))
    return first !== '<' || !(hasMarkdown(line) || MIXED_IN.test(line));
  const skeleton = skeletonOf(line);
  if (DIRECTIVE.test(line)) return line[0] === '/' || !SENTENCE_END.test(skeleton);
  return STATEMENT.test(skeleton) && !PROSE.test(skeleton) && !MATHS.test(skeleton);
}

const REMARK = /^(?:#(?!#+ \S)|\/[/*]|\*\/|-- |% |<[!/?a-zA-Z]|"""|''')/;
const KEYWORD =
  /^(?:if|elif|else|for|while|with|except|finally|return|class|import|from|export|async|assert|raise|del|pass|break|end|fi|done|esac|echo|set|cd|local|public|private|package|func|function|FROM|WHERE|GROUP|ORDER|JOIN|LEFT|INNER|HAVING|LIMIT|VALUES|SET|UNION|AND|END|RUN|COPY|WORKDIR|ENV|EXPOSE|CMD|ENTRYPOINT)\b/;
const SYNTAX =
  /^[})\]{@]|^[\w$.[\]", *]+(?:[-+*/|:]?=|<-)|^[\w$.:>!-]+\(|[;{([]$|^[a-z_"][\w"-]*:(?: |$)|^\S+ +--?[a-z]/;

/** `[server]` and `port = 80`, in TOML or an INI file. */
export const SECTION = /^\[\[?[A-Za-z][\w.":-]*(?: "[^"]*")?\]\]?\s*$/;
export const SETTING = /^[A-Za-z_][\w.-]+ ?= ?\S/;

/** Whether a line next to code is more of it. With no blank line between them, anything but prose is. */
export function mayBeCode(line: string, adjoins: boolean): boolean {
  if (REMARK.test(line) || DIRECTIVE.test(line) || DATA.test(line) || SECTION.test(line)) return true;
  if (adjoins && SETTING.test(line)) return true;
  const skeleton = skeletonOf(line);
  if (STATEMENT_END.test(skeleton) && /^[A-Za-z_$}].*[=({]/.test(skeleton) && !SENTENCE_START.test(skeleton))
    return true;
  if (PROSE.test(skeleton) || /^([-=_*~])\1\1|^#/.test(skeleton)) return false;
  if (SENTENCE_START.test(skeleton)) return STATEMENT_END.test(skeleton);
  return adjoins || KEYWORD.test(skeleton) || SYNTAX.test(skeleton);
}

const WORDS = /^[^=;{}<>\\_#/]*(?:(?:\p{L}+,? ){3}\p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}]{4})/u;

/** Whether a line begins with running text. */
export const isWordy = (line: string): boolean => WORDS.test(line);

const WORDS_ONLY =
  /^(?:[A-Za-z]{1,4}\. )?(?:\p{Lu}\p{Ll}+|\p{Lo}|(?=.*\b(?:the|my|your?) )[a-z])[\p{L}\p{M}'’,，、。]*(?: [\p{L}\p{M}'’,]+)*\s*$/u;

/** A line of a poem, an address or an outline. One word in Latin letters could be anything. */
export const isPhrase = (line: string): boolean => WORDS_ONLY.test(line) && !/^\w+\s*$/.test(line);

export const isSentence = (line: string): boolean =>
  /^[\p{Lu}\p{Lo}].*[.!?。！？]\s*$/u.test(line) && isWordy(line) && !isCode(line);
