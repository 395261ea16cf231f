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
  ...Object.fromEntries(
    ['heading', 'subtext'].map((name) => {
      const rule = rulesExtended[name]!;
      const match: typeof rule.match = (source, state, before) =>
        /^$|\n$/.test(before) ? rule.match(source, { ...state, prevCapture: null }, before) : null;
      return [name, { ...rule, match }];
    }),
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
const UNMEANT = ['underline', 'spoiler', 'subtext', 'channel', 'emoji', 'timestamp', 'slashCommand', 'guildNavigation'];

const NOT_IN_THE_DIALECT = {
  table: /^[> ]*\|? *:?-+:? *\|[-:| ]*$/m,
  'deep heading': /^[> ]*#{4,6} +\S/m,
  rule: /^[> ]*([-*_])(?: *\1){2,} *$/m,
  image: /(?<!\\)!\[[^\]\n]*\]\([^)\n]+\)/,
  'task box': /^[> ]*[-*] \[[ xX]\] /m,
  'tilde fence': /^[> ]*~~~[\w ]*$/m,
  'quote to the end': /^ *>>> /m,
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
  // A mark in code would end the emphasis around it, and a label that looks like an address is refused.
  const endsStyles = meant.marks.includes('code') && /\*|~~/.test(meant.text);
  const isBarred = (mark: Mark): boolean =>
    isLink(mark) ? meant.label.includes('://') : endsStyles && (isStyle(mark) || mark === 'heading');
  return { must: withWorkingLinks(meant).filter((mark) => !isBarred(mark)) };
}

export const links = ({ text }: Content): string[] =>
  flatten(parse(text)).flatMap(({ type, target = '' }) => (type === 'link' ? [target] : []));
