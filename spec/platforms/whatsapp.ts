// WhatsApp publishes no grammar. Here a mark counts at the edge of a word, on one line, and tight against its text.
// U+200B is taken for a space and U+2060 for a letter.
import type { Content } from '../../lib/model/messages.js';
import { isLink, isStyle, marked, plain, textOf } from './formatting.js';
import type { Mark, Meant, Run, Terms } from './formatting.js';
import { atMost, noEntities, textViolations } from './platform.js';

const CODE = /```([^]+?)```|(?<![\p{L}\p{N}\u2060])`(?![\s\u200b])([^`\n]+)(?<![\s\u200b])`(?![\p{L}\p{N}\u2060])/gu;
const STYLE = /(?<![\p{L}\p{N}\u2060])([*_~])(?![\s\u200b]|\1)(.+?)(?<![\s\u200b])\1(?![\p{L}\p{N}\u2060])/gu;
const BARE_URL = /(?<![a-zA-Z\d])(?:https?:\/\/|www\.)[^\s\ufffc"]*[^\s\ufffc"*_~.,:;!?)]/g;

const MARKS: Record<string, Mark> = { '*': 'bold', _: 'italic', '~': 'strike' };

function styled(text: string): Run[] {
  const [found] = text.matchAll(STYLE);
  if (!found) return plain(text);
  const { 0: all, 1: mark = '', 2: inner = '', index } = found;
  return [
    ...plain(text.slice(0, index)),
    ...marked(MARKS[mark], styled(inner)),
    ...styled(text.slice(index + all.length)),
  ];
}

export const violations = (content: Content): string[] => [
  ...textViolations(content.text),
  ...noEntities(content),
  // The unit is not documented, so this takes the larger of code points and code units.
  ...atMost('too long', content.text.length, 4096),
];

export function runs({ text }: Content): Run[] {
  const literals: Run[] = [];
  const setAside = (literal: string, ...marks: Mark[]): string =>
    `\ufffc${literals.push({ text: literal, marks }) - 1}\ufffc`;
  const putBack = (run: Run): Run[] =>
    run.text.split(/\ufffc(\d+)\ufffc/).map((part, index) => {
      const literal = index % 2 === 1 ? literals[Number(part)] : undefined;
      return { text: literal?.text ?? part, marks: [...run.marks, ...(literal?.marks ?? [])] };
    });
  return text
    .replaceAll(CODE, (all, block?: string, inline?: string) =>
      setAside(block?.replaceAll(/^\n|\n$/g, '') ?? inline ?? '', all.includes('\n') ? 'code block' : 'code'),
    )
    .replaceAll(BARE_URL, (url) => setAside(url))
    .split(/(?<=\n)/)
    .flatMap((line) =>
      marked(line.startsWith('> ') ? 'quote' : undefined, styled(line.replace(/^> /, '').replace(/^[-*] /, '• '))),
    )
    .flatMap(putBack);
}

export const read = (content: Content): string => textOf(runs(content));

/** It has no labelled links and no code block in a quote, and a mark in code might end the emphasis around it. */
export function terms({ text, marks }: Meant): Terms {
  if (marks.includes('code block')) return { must: ['code block'] };
  const endsStyles = marks.includes('code') && /[*_~]/.test(text);
  return { must: marks.filter((mark) => !isLink(mark) && !(endsStyles && (isStyle(mark) || mark === 'heading'))) };
}

export const links = (): string[] => [];
