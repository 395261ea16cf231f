// Read by discord-markdown-parser, which is built on simple-markdown, as Discord's client is.
import { rulesExtended, SimpleMarkdown } from 'discord-markdown-parser';
import type { Content } from '../../lib/model/messages.js';
import { isLink, isStyle, linkTo, marked, plain, textOf, withWorkingLinks } from './formatting.js';
import type { Mark, Meant, Run, Terms } from './formatting.js';
import { atMost, codePoints, noEntities, occurrences, textViolations } from './platform.js';

interface Node {
  readonly type: string;
  readonly content?: string | readonly Node[];
  readonly name?: string;
  readonly target?: string;
}

const EMOJI = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/u;
const [escape, link] = [rulesExtended.escape!, rulesExtended.link!];

const atLineStart = (name: string, pattern: RegExp) => ({
  ...rulesExtended[name]!,
  match: (source: string, _state: unknown, before: string) => (/^$|\n$/.test(before) ? pattern.exec(source) : null),
});

const parser = SimpleMarkdown.parserFor({
  ...rulesExtended,
  // The package has no lists.
  bullet: {
    order: 0,
    match: (source: string, _state: unknown, before: string) =>
      /^$|\n *$/.test(before) ? /^ *[-*] +(?=\S)/.exec(source) : null,
    parse: ([marker = '']: string[]) => ({ content: marker.replace(/[-*]/, '•') }),
  },
  // The package takes a heading for one only after a lone line break, and so misses the second of two.
  // The client also drops any `#` at a heading's end.
  heading: atLineStart('heading', /^(#{1,3}) +([^\n]+?)#* *(\n|$)/),
  subtext: atLineStart('subtext', /^-# +([^\n]+?)(\n|$)/),
  // In a label a backslash shows, and an emoji breaks the link: discord-api-docs issues 6185 and 6810.
  escape: { ...escape, match: (source, state, before) => (state.inLabel ? null : escape.match(source, state, before)) },
  link: {
    ...link,
    match(source, state, before) {
      const found = link.match(source, state, before);
      return EMOJI.test(found?.[1] ?? '') ? null : found;
    },
    parse: (found, inner, state) => link.parse(found, inner, { ...state, inLabel: true }),
  },
  // What they show depends on the server, so they are kept as written.
  ...Object.fromEntries(
    ['channel', 'emoji', 'timestamp'].map((name) => [
      name,
      { ...rulesExtended[name]!, parse: ([content]: string[]) => ({ content }) },
    ]),
  ),
});

const parse = (text: string): Node[] => parser(text, { inline: true });
const flatten = (nodes: readonly Node[]): Node[] =>
  nodes.flatMap((node) => [node, ...(Array.isArray(node.content) ? flatten(node.content) : [])]);

const isCode = ({ type }: Node): boolean => type === 'codeBlock' || type === 'inlineCode';

const MARKS: Record<string, Mark> = {
  strong: 'bold',
  em: 'italic',
  strikethrough: 'strike',
  inlineCode: 'code',
  codeBlock: 'code block',
  blockQuote: 'quote',
  heading: 'heading',
};

const show = (nodes: readonly Node[], withCode: boolean): Run[] =>
  nodes.flatMap((node) => {
    const { type, content = '', name = '', target = '' } = node;
    if (isCode(node) && !withCode) return plain('\ufffc');
    if (type === 'br') return plain('\n');
    if (type === 'twemoji') return plain(name);
    if (type === 'everyone' || type === 'here') return plain(`@${type}`);
    const inside = typeof content === 'string' ? plain(content) : show(content, withCode);
    const ending = type === 'heading' || type === 'subtext' ? plain('\n') : [];
    return [...marked(type === 'link' ? linkTo(target) : MARKS[type], inside), ...ending];
  });

/** Markup that Markdown lacks, so that no reply can have meant it. */
const UNMEANT = ['underline', 'spoiler', 'subtext', 'slashCommand'];

const NOT_IN_THE_DIALECT = {
  table: /^[> ]*\|? *:?-+:? *\|[-:| ]*$/m,
  'deep heading': /^[> ]*#{4,6} +\S/m,
  rule: /^[> ]*([-*_])(?: *\1){2,} *$/m,
  image: /(?<!\\)!\[[^\]\n]*\]\([^)\n]+\)/,
  'task box': /^[> ]*[-*] \[[ xX]\] /m,
  'tilde fence': /^[> ]*~~~[\w ]*$/m,
  'quote to the end': /^ *>>> /m,
  // The client goes on with a list, in the style of its first item, until a line that is neither an item nor indented.
  'merged lists': /^((?:> )? *)(?:[-*] .*(?:\n\1 .*)*\n\1\d+\. |\d+\. .*(?:\n\1 .*)*\n\1[-*] )/m,
};

/** The text as it is sent, escapes included, but for its code. */
const withoutCode = (text: string): string =>
  text.replaceAll(/\\[^]|```[^]+?```|(`+)[^]*?[^`]\1(?!`)/g, (found) => (found.startsWith('`') ? '\ufffc' : found));

export function violations(content: Content): string[] {
  const tree = parse(content.text);
  const nodes = flatten(tree);
  return [
    ...textViolations(content.text),
    ...noEntities(content),
    ...atMost('too long', codePoints(content.text), 2000),
    // The server finds these two whatever the client makes of a backslash.
    ...occurrences(textOf(show(tree, false)), { ping: /@(?:everyone|here)/ }),
    ...nodes.filter(({ type }) => type === 'user' || type === 'role').map(({ type }) => `ping: a ${type}`),
    ...nodes.filter(({ type }) => UNMEANT.includes(type)).map(({ type }) => `unmeant markup: ${type}`),
    ...nodes
      .filter(({ type, target = '' }) => type === 'link' && !/^https?:\/\/./i.test(target))
      .map(({ target }) => `refused URL: ${target}`),
    ...occurrences(withoutCode(content.text), NOT_IN_THE_DIALECT),
  ];
}

export const runs = ({ text }: Content): Run[] => show(parse(text), true);

export const read = (content: Content): string => textOf(runs(content)).trimEnd();

export function terms(meant: Meant): Terms {
  // A mark in code would end the emphasis around it, and a label can hold no address, emoji or escape.
  const endsStyles = meant.marks.includes('code') && /\*|~~/.test(meant.text);
  const isBarred = (mark: Mark): boolean =>
    isLink(mark)
      ? EMOJI.test(meant.label) || /:\/\/|[`*[\]\\]|~~|\|\||_(?![a-z\d])|^[#>-]|\d>/i.test(meant.label)
      : endsStyles && (isStyle(mark) || mark === 'heading');
  return { must: withWorkingLinks(meant).filter((mark) => !isBarred(mark)) };
}

export const links = ({ text }: Content): string[] =>
  flatten(parse(text)).flatMap(({ type, target = '' }) => (type === 'link' ? [target] : []));
