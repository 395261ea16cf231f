import { element } from '../dom.js';
import type { Child } from '../dom.js';

/** A closing bracket belongs to an address only if the address opened it, and punctuation at its end does not. */
const BARE_ADDRESS = /(https?:\/\/(?:[^\s<>()]|\((?:[^\s<>()]|\([^\s<>()]*\))*\))+(?<![.,:;!?*_~]))/;

/** Only a web address becomes a link. Any other leaves just its label. */
export function link(url: string, ...label: Child[]): HTMLElement {
  if (!/^https?:\/\//i.test(url)) return element('span', '', ...label);
  return Object.assign(element('a', '', ...label), { href: url, target: '_blank', rel: 'noopener noreferrer' });
}

export const withLinks = (text: string): Child[] =>
  text.split(BARE_ADDRESS).map((part, index) => (index % 2 === 1 ? link(part, part) : part));
