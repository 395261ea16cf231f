// Draws Matrix's HTML. The browser never parses it: only the elements listed here are made, with no attribute copied.
import { decodeHTMLStrict } from 'entities';
import type { Content } from 'rxjs-reply';
import { element } from '../dom.js';
import type { Child } from '../dom.js';
import { link, withLinks } from './links.js';

const TOKEN = /<(\/?)(\w+)(?: \w+="([^"]*)")?>|[^<]+|</g;
const AS_NAMED = /^(?:p|blockquote|ul|li|pre|table|thead|tbody|tr|th|td|strong|em|code|br|hr)$/;

export function drawHtml({ text, html }: Content & { readonly html?: string | undefined }): Child[] {
  if (html === undefined) return withLinks(text);
  const root = element('div', 'blocks');
  let parent = root;
  for (const [token, closes, name, value = ''] of html.matchAll(TOKEN)) {
    if (name === undefined) {
      const words = decodeHTMLStrict(token);
      parent.append(...(parent.closest('a, code, pre') ? [words] : withLinks(words)));
    } else if (closes) {
      parent = parent.parentElement ?? root;
    } else {
      const isInPre = parent.closest('pre') !== null;
      const made = parent.appendChild(elementOf(isInPre ? 'span' : name, decodeHTMLStrict(value)));
      if (name !== 'br' && name !== 'hr') parent = made;
    }
  }
  return [root];
}

function elementOf(name: string, value: string): HTMLElement {
  if (name === 'a') return link(value);
  if (name === 'ol') return Object.assign(element('ol', ''), { start: Number(value || 1) });
  if (name === 'del') return element('s', '');
  // A reply's headings are no part of the page's outline.
  if (/^h[1-6]$/.test(name)) return element('p', `heading ${name}`);
  return element(AS_NAMED.test(name) ? name : 'span', '');
}
