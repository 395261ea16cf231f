// With every rule off, the reader is held against the examples of the CommonMark and GFM specs. Set SPEC_EXAMPLES to a
// file with one example a line, as JSON: { "id": "commonmark-1" or "gfm-198", "section", "text", "html" }.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../lib/markdown/readDocument.js';
import { RULES } from '../../lib/markdown/rules/table.js';
import { htmlWriter } from '../../lib/render/index.js';

const escape = (text) =>
  text.replace(/[&<>"]/g, (char) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' }[char]};`);
const write = htmlWriter({
  codeBlock: (code) => `<pre><code>${escape(code)}${code && '\n'}</code></pre>`,
  link: (html, url) => `<a href="${url.replaceAll(/["<>]/g, encodeURI)}">${html}</a>`,
});

const addressOf = (written) =>
  encodeURI(written.replaceAll('&amp;', '&').replaceAll(/(?:%[\dA-F]{2})+/g, decodeURIComponent));

/** A style or a link inside its own kind adds nothing that a chat could show. */
function flatten(html) {
  const depth = { em: 0, strong: 0, a: 0 };
  return html.replace(/<(\/?)(em|strong|a)(?: [^>]*)?>/g, (tag, slash, name) =>
    (slash ? --depth[name] : depth[name]++) > 0 ? '' : tag,
  );
}

/** HTML without what a chat does not tell apart: titles, tight and loose lists, kinds of space, images and links. */
const essenceOf = (html) =>
  flatten(html.replace(/<img src="([^"]*)" alt="([^"]*)"[^>]*>/g, '<a href="$1">$2</a>'))
    .replace(/<input [^>]*>/g, (box) => (box.includes('checked') ? '☑' : '☐'))
    .replace(/<(ol start="\d+"|a href="[^"]*"|\w+)[^<>]*>/g, '<$1>')
    .replace(/(?<=<a href=")[^"]*/g, addressOf)
    .replace(/<\/?(?:p|br|tbody)>/g, ' ')
    .replace(/<pre>[^]*?<\/pre>|[^<]+|</g, (part) => (part.startsWith('<pre>') ? part : part.replace(/\s+/g, ' ')))
    .replace(/ *(<\/?(?:h\d|hr|pre|blockquote|[uo]l|li|t\w+)\b[^>]*>) */g, '$1')
    .replace(/ +(?![^<]*<\/code>)/g, ' ')
    .trim();

const asCommonMark = (markdown, reading = 'commonmark') => essenceOf(write(readDocument(markdown, reading)));

/** GFM links the bare addresses that CommonMark's examples leave as text, so its own are read with that one rule. */
const readingFor = (section) =>
  section === 'Autolinks (extension)'
    ? { off: Object.keys(RULES).filter((name) => name !== 'bareAddress') }
    : 'commonmark';

/** The examples that still read otherwise. A bare number is CommonMark's. */
const EXCEPTIONS = {
  'raw HTML is text': `21 31 148 149 150 151 152 153 154 155 156 157 158 159 160 161 162 163 164 165 166 167 168 169
    170 171 172 173 174 175 176 177 178 179 180 181 182 183 184 185 186 187 188 189 190 191 192 193
    203 310 311 346 477 478 479 493 496 526 538 615 616 617 618 619 625 627 628 629 630 631 632 633
    645 646 gfm-653`,
  '`bareAddress` leaves mail and FTP addresses to the chat': 'gfm-628 gfm-629 gfm-630 gfm-631',
  '`bareAddress` ends an address at a bracket that it did not open': 'gfm-625',
};

describe('with every rule off', () => {
  it.each([
    ['[the guide][G]\n\n[g]: /a "A"', '<a href="/a">the guide</a>'],
    ['[b]: <x y>\n[c]:\n  /z\n![b] and [c][] but [d]', '<a href="x%20y">b</a> and <a href="/z">c</a> but [d]'],
    ['[b]: /x and more', '[b]: /x and more'],
    ['![a *chart*](/c.png) []()', '<a href="/c.png">a chart</a> <a href=""></a>'],
    ['https://example.com/_a_', 'https://example.com/<em>a</em>'],
    ['`` \na \n`` and ` b  \nc', '<code> a </code> and ` b c'],
    ['~~a~~ b ~~~c~~~', '<del>a</del> b ~~~c~~~'],
    ['<tel:123>', '<a href="tel:123">tel:123</a>'],
    ['w*h*d $x$ <b>a</b>', 'w<em>h</em>d $x$ &lt;b&gt;a&lt;/b&gt;'],
  ])('reads %j', (markdown, html) => expect(asCommonMark(markdown)).toBe(html));

  const file = process.env.SPEC_EXAMPLES;
  it.runIf(file)('reads the examples of the specs as they say, but for those listed', () => {
    const differing = readFileSync(file!, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ text, html, section }) => asCommonMark(text, readingFor(section)) !== essenceOf(html))
      .map(({ id }) => id.replace('commonmark-', ''));
    expect(new Set(differing)).toEqual(new Set(Object.values(EXCEPTIONS).flatMap((ids) => ids.split(/\s+/))));
  });
});
