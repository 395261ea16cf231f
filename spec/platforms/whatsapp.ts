// WhatsApp publishes no grammar. Here a mark counts at the edge of a word, on one line, and tight against its text.
// U+200B is taken for a space and U+2060 for a letter.
import type { Content } from '../../lib/model/messages.js';
import { atMost, noEntities, textViolations } from './platform.js';

const CODE = /```([^]+?)```|(?<!\u2060)`(?![\s\u200b])([^`\n]+)(?<![\s\u200b])`(?!\u2060)/g;
const STYLE = /(?<![\p{L}\p{N}\u2060])([*_~])(?![\s\u200b]|\1)(.+?)(?<![\s\u200b])\1(?![\p{L}\p{N}\u2060])/gu;
const BARE_URL = /(?<![a-zA-Z\d])https?:\/\/[^\s\ufffc]*[^\s\ufffc*_~.,:;!?)]/g;

const unstyled = (text: string): string => text.replaceAll(STYLE, (_all, _mark, inner: string) => unstyled(inner));

export const violations = (content: Content): string[] => [
  ...textViolations(content.text),
  ...noEntities(content),
  // The unit is not documented, so this takes the larger of code points and code units.
  ...atMost('too long', content.text.length, 4096),
];

export function read({ text }: Content): string {
  const literals: string[] = [];
  const setAside = (literal: string): string => `\ufffc${literals.push(literal) - 1}\ufffc`;
  const prose = text
    .replaceAll(CODE, (_all, block?: string, inline?: string) => setAside(block ?? inline ?? ''))
    .replaceAll(BARE_URL, setAside)
    .replaceAll(/^> /gm, '')
    .replaceAll(/^[-*] /gm, '• ');
  return unstyled(prose).replaceAll(/\ufffc(\d+)\ufffc/g, (_all, index: string) => literals[Number(index)] ?? '');
}

export const links = (): string[] => [];
