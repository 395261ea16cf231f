import { escapeUTF8 } from 'entities/escape';
import type { Alignment } from '../../model/index.js';
import { webAddress } from '../text.js';

/** How each element is written. `html` is its content, already written. Every other string is raw: escape it. */
export interface HtmlRules {
  readonly text: (text: string) => string;
  readonly bold: (html: string) => string;
  readonly italic: (html: string) => string;
  readonly strike: (html: string) => string;
  readonly code: (code: string) => string;
  /** `html` is the formula as Unicode, or as code where it could not be converted. */
  readonly math: (html: string, tex: string, display: boolean) => string;
  /** Nothing, where the link would not work or is not safe: it is then written as `label (url)`. */
  readonly link: (html: string, url: string) => string | undefined;
  readonly paragraph: (html: string) => string;
  readonly heading: (html: string, level: number) => string;
  readonly codeBlock: (code: string, language: string) => string;
  readonly rule: () => string;
  readonly quote: (html: string) => string;
  /** `start` is the first number, and is missing for bullets. */
  readonly list: (html: string, start: number | undefined) => string;
  readonly item: (html: string) => string;
  readonly table: (header: readonly string[], rows: readonly string[][], alignments: readonly Alignment[]) => string;
}

export const escapeHtml = (text: string): string => escapeUTF8(text).replaceAll('&apos;', "'");

const element = (name: string, html: string, attributes = ''): string => `<${name}${attributes}>${html}</${name}>`;

const row = (name: string, cells: readonly string[], alignments: readonly Alignment[]): string =>
  element('tr', cells.map((html, at) => element(name, html, alignments[at] && ` align="${alignments[at]}"`)).join(''));

export const HTML_RULES: HtmlRules = {
  text: (text) => escapeHtml(text).replaceAll('\n', '<br>'),
  bold: (html) => element('strong', html),
  italic: (html) => element('em', html),
  strike: (html) => element('del', html),
  code: (code) => element('code', escapeHtml(code)),
  math: (html) => html,
  link(html, url) {
    const address = webAddress(url);
    return address && element('a', html, ` href="${escapeHtml(address)}"`);
  },
  paragraph: (html) => element('p', html),
  heading: (html, level) => element(`h${level}`, html),
  codeBlock: (code, language) =>
    element('pre', element('code', escapeHtml(code), language && ` class="language-${language}"`)),
  rule: () => '<hr>',
  quote: (html) => element('blockquote', html),
  list: (html, start) =>
    start === undefined ? element('ul', html) : element('ol', html, start === 1 ? '' : ` start="${start}"`),
  item: (html) => element('li', html),
  table: (header, rows, alignments) =>
    element(
      'table',
      element('thead', row('th', header, alignments)) +
        element('tbody', rows.map((cells) => row('td', cells, alignments)).join('')),
    ),
};
