// Matrix's HTML, by the section "m.room.message msgtypes" of the client-server specification.
import { decodeHTMLStrict } from 'entities';
import type { Content } from '../../lib/model/messages.js';
import { decoded, linkTo, marked, plain, textOf, withWorkingLinks } from './formatting.js';
import type { Mark, Meant, Run, Terms } from './formatting.js';
import { atMost, noEntities, occurrences, textViolations } from './platform.js';

type Message = Content & { readonly html?: string | undefined };
type Node = Element | string;
interface Element {
  readonly name: string;
  readonly value: string | undefined;
  readonly children: Node[];
}

const BLOCKS = /^(?:p|h[1-6]|blockquote|ul|ol|li|pre|hr|table|thead|tbody|tr|th|td)$/;
const SPANS = /^(?:strong|em|del|code|a|br)$/;
const ATTRIBUTES = { a: /^ href="https?:\/\/[^"]+"$/i, ol: /^ start="\d+"$/, code: /^ class="language-[^"\s]+"$/ };
const PARENTS = { li: /^[uo]l$/, thead: /^table$/, tbody: /^table$/, tr: /^t(?:head|body)$/, th: /^tr$/, td: /^tr$/ };
const MARKS = { strong: 'bold', em: 'italic', del: 'strike', code: 'code', blockquote: 'quote' };
const USER_LINK = /https?:\/\/matrix\.to\/#\/@/i;
const DEEPEST = 100;
/** An encrypted edit of the message must fit an event of 65,536 bytes, with room for the event's other fields. */
const MOST_BYTES = (62_000 * 3) / 4;

/** Stricter than a client: whatever one would have to mend or drop is a problem. */
function parse(html: string) {
  const root: Element = { name: '', value: undefined, children: [] };
  const open = [root];
  const all: Element[] = [];
  const problems: string[] = [];
  for (const [token, closes, name, attributes] of html.matchAll(/<(\/?)(\w+)([^<>]*)>|[^<]+|</g)) {
    const parent = open.at(-1)!;
    if (name === undefined) {
      problems.push(...occurrences(token, { 'not escaped': /[<>]|&(?!#?\w+;)/ }));
      parent.children.push(decodeHTMLStrict(token));
    } else if (closes) {
      if (parent.name === name) open.pop();
      else problems.push(`misnested: ${token}`);
    } else {
      if (!BLOCKS.test(name) && !SPANS.test(name)) problems.push(`unknown tag: ${token}`);
      if (attributes && !ATTRIBUTES[name]?.test(attributes)) problems.push(`refused attribute: ${token}`);
      const isBlockInText = BLOCKS.test(name) && !/^(?:|blockquote|li)$/.test(parent.name);
      const isLinkInLink = name === 'a' && open.some((outer) => outer.name === 'a');
      if (PARENTS[name] ? !PARENTS[name].test(parent.name) : isBlockInText || isLinkInLink)
        problems.push(`misplaced: ${token}`);
      const value = /"(.*)"/.exec(attributes!)?.[1];
      const element = { name, value: value && decodeHTMLStrict(value), children: [] };
      parent.children.push(element);
      all.push(element);
      if (name !== 'br' && name !== 'hr') open.push(element);
      problems.push(...atMost('too deep', open.length - 1, DEEPEST));
    }
  }
  if (open.length > 1) problems.push(`not closed: ${open.at(-1)!.name}`);
  return { root, problems, anchors: all.filter(({ name }) => name === 'a') };
}

const source = (node: Node): string => (typeof node === 'string' ? node : node.children.map(source).join(''));
const hasLabel = (anchor: Element): boolean => decoded(source(anchor)) !== decoded(anchor.value ?? '');

function markOf(element: Element): Mark | undefined {
  if (element.name === 'a') return hasLabel(element) ? linkTo(element.value ?? '') : undefined;
  return /^h\d$/.test(element.name) ? 'heading' : MARKS[element.name];
}

function draw(node: Node): Run[] {
  if (typeof node === 'string') return plain(node.replaceAll(/[ \t\n]+/g, ' '));
  const { name, value = '1', children } = node;
  if (name === 'br') return plain('\n');
  if (name === 'hr') return plain('\n───\n');
  if (name === 'pre') return [...plain('\n'), ...marked('code block', plain(source(node))), ...plain('\n')];
  const marker = (index: number) =>
    name === 'ul' ? plain('•') : name === 'ol' ? plain(`${Number(value) + index}.`) : [];
  const inside = marked(
    markOf(node),
    children.flatMap((child, index) => [...marker(index), ...draw(child)]),
  );
  return BLOCKS.test(name) ? [...plain('\n'), ...inside, ...plain('\n')] : inside;
}

export const runs = ({ text, html }: Message): Run[] => (html === undefined ? plain(text) : draw(parse(html).root));

export const read = (content: Message): string => textOf(runs(content)).trim();

export const links = ({ html = '' }: Message): string[] =>
  parse(html)
    .anchors.filter(hasLabel)
    .map(({ value = '' }) => value);

export const terms = (meant: Meant): Terms => ({
  must: withWorkingLinks(meant).filter((mark) => !USER_LINK.test(mark)),
});

export function violations(content: Message): string[] {
  const { text, html = '' } = content;
  const { problems, anchors } = parse(html);
  return [
    ...new Set([...textViolations(text), ...textViolations(read(content))]),
    ...noEntities(content),
    ...problems,
    ...anchors.flatMap(({ value = '' }) => occurrences(decoded(value), { mention: USER_LINK })),
    ...occurrences(text, { 'reply fallback': /^> / }),
    ...atMost('too large', Buffer.byteLength(JSON.stringify([text, text, html])), MOST_BYTES),
  ];
}
