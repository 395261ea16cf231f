import { literal } from '../chunks/literal.js';
import { asLabel } from '../support/text.js';

const LONGEST_TITLE = 100;
const LONGEST_ADDRESS = 2000;
const ADDRESS = /https?:\/\/(?:[^\s<>()[\]|`]|\([^\s<>()]*\))+/gi;
const TRAILING_PUNCTUATION = '.,;:!?*_"\'';

export interface Source {
  readonly url: string;
  readonly title: string;
}

/** A source fit to show, if it has a web address. A user name and password in that are left out. */
export function webSource(address: string, title: unknown): Source | undefined {
  if (address.length > LONGEST_ADDRESS || !/^https?:\/\//i.test(address) || !URL.canParse(address)) return undefined;
  const url = new URL(address);
  url.username = url.password = '';
  const line = typeof title === 'string' ? asLabel(title) : '';
  const letters = Array.from(line);
  return {
    url: url.href.replace(/[()\\`|]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`),
    title: letters.length > LONGEST_TITLE ? `${letters.slice(0, LONGEST_TITLE).join('')}…` : line,
  };
}

/** The web addresses in a text, written as `webSource` writes them. */
export const addressesIn = (text: string): string[] =>
  Array.from(text.matchAll(ADDRESS), ([address]) => {
    let end = address.length;
    while (TRAILING_PUNCTUATION.includes(address.charAt(end - 1))) end -= 1;
    return [address, address.slice(0, end)].flatMap((one) => webSource(one, '')?.url ?? []);
  }).flat();

export const writeList = (sources: readonly Source[]): string =>
  sources.map(({ url, title }, at) => `${at + 1}. ${title ? `[${literal(title)}](${url})` : `<${url}>`}`).join('\n');
