// The examples of the CommonMark and GFM specs that the reader takes otherwise, each under its rule. A bare number is
// CommonMark's. To check the list, set SPEC_EXAMPLES to a file with one example a line, as JSON:
// { "id": "commonmark-1" or "gfm-198", "text": its Markdown, "html": what the spec expects }.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../lib/markdown/document/documentReader.js';
import { htmlWriter } from '../../lib/render/index.js';

const DEPARTURES = [
  // The rules of docs/reading.md.
  {
    rule: 'Unfenced code',
    written: 'def f():\n    return 1',
    read: '<pre><code>def f():\n    return 1</code></pre>',
    examples: '153 154 156 165 171 172 180 182 183 184 210 554',
  },
  {
    rule: 'Literal star',
    written: 'w*h*d',
    read: 'w*h*d',
    examples: '357 358 431',
  },
  {
    rule: 'Loose bold',
    written: '**Tip: ** rest',
    read: '<strong>Tip: </strong> rest',
    examples: '382 393',
  },
  {
    rule: 'Element',
    written: '<div>milk</div>',
    read: 'milk',
    examples: '159 163 167 187 188 191 618',
  },
  {
    rule: 'Wrapper',
    written: '<details>\n\ntent\n\n</details>',
    read: 'tent',
    examples: 'gfm-653',
  },
  {
    rule: 'Inner fence',
    written: '```md\n```js\nx\n```\n```',
    read: '<pre><code>```js\nx\n```</code></pre>',
    examples: '147',
  },
  {
    rule: 'Mid-line fence',
    written: '```print(1)\n```',
    read: '<pre><code>print(1)</code></pre>',
    examples: '24 34 143 144 146',
  },
  {
    rule: 'Indented prose',
    written: '    - milk',
    read: '<ul><li>milk</li></ul>',
    examples: '18 240 291 314 315',
  },
  {
    rule: 'Loose table',
    written: '| a | b |\n|---|\n| 1 | 2 |',
    read: '<table><thead><tr><th>a</th><th>b</th></tr></thead><tr><td>1</td><td>2</td></tr></table>',
    examples: 'gfm-203',
  },
  {
    rule: 'Sentence after a table',
    written: '| a |\n|---|\n| 1 |\nDone.',
    read: '<table><thead><tr><th>a</th></tr></thead><tr><td>1</td></tr></table>Done.',
    examples: 'gfm-202',
  },
  {
    rule: 'Shallow sub-list',
    written: '1. mix\n  - well',
    read: '<ol><li>mix<ul><li>well</li></ul></li></ol>',
    examples: '299',
  },
  {
    rule: 'Reference, note',
    written: '[the guide][g]',
    read: 'the guide [g]',
    examples: `23 33 194 195 196 197 198 200 202 203 204 205 206 207 208 209 212 216 217 218 219 220 319 529 530
      531 532 533 534 535 536 537 538 539 540 541 542 543 544 545 546 547 551 552 555 556 557 558 559 560
      561 562 563 564 565 566 567 568 569 570 571 572 573 575 578 579 584 585 586 587 588 589 590 591 593
      594 595`,
  },
  {
    rule: 'Local link',
    written: '[cart](/src/cart.ts)',
    read: 'cart',
    examples: `22 32 406 421 424 435 475 476 484 485 486 491 503 507 508 509 511 512 514 516 517 518 520 521 523
      574 576 577 581 583`,
  },
  // What a chat has no use for.
  {
    rule: 'Other HTML is text',
    written: '<blink>hi',
    read: '&lt;blink&gt;hi',
    examples: `21 31 148 149 150 151 152 155 157 158 160 161 162 164 166 168 170 173 174 175 176 177 178 179 181
      185 186 189 190 192 193 310 311 346 477 478 479 493 496 526 615 616 617 619 625 627 628 629 630 631
      632 633 645 646`,
  },
  {
    rule: 'Rules that open a reply are dropped',
    written: '---\n\na\n\n---\n\nb',
    read: 'a<hr>b',
    examples: '43 47 77 96 98',
  },
  {
    rule: 'Code has no white space at its edges',
    written: '```\n\nx\n\n```',
    read: '<pre><code>x</code></pre>',
    examples: '118 127 129 320 338',
  },
  {
    rule: 'A reply that is only a marker is text',
    written: '-',
    read: '-',
    examples: '241 242 286',
  },
  {
    rule: 'A no-break space after a marker is a space',
    written: '-\u00a0milk',
    read: '<ul><li>milk</li></ul>',
    examples: '355',
  },
  {
    rule: 'Another marker begins no new list',
    written: '* a\n- b',
    read: '<ul><li>a</li><li>b</li></ul>',
    examples: '303 304',
  },
  {
    rule: 'A style or link inside its own kind adds nothing',
    written: '*a _b_ c*',
    read: '<em>a b c</em>',
    examples: '371 375 391 409 410 411 419 420 427 428 429 434 463 465 466 467 468 470 519',
  },
  {
    rule: 'Only addresses that begin with http are links, bare or not',
    written: '<tel:123> https://a.io',
    read: 'tel:123 <a>https://a.io</a>',
    examples: `489 598 599 600 601 603 604 606 607 610 613 gfm-621 gfm-622 gfm-623 gfm-624 gfm-625 gfm-626 gfm-627
      gfm-628 gfm-629 gfm-630 gfm-631`,
  },
  {
    rule: 'A row keeps its extra cells',
    written: '| a |\n|---|\n| 1 | 2 |',
    read: '<table><thead><tr><th>a</th></tr></thead><tr><td>1 | 2</td></tr></table>',
    examples: 'gfm-204',
  },
];

const write = htmlWriter({ link: (html) => `<a>${html}</a>` });

/** HTML without what a chat does not tell apart: attributes, tight and loose lists, kinds of space, images and links. */
const essenceOf = (html) =>
  html
    .replace(/<img [^>]*alt="([^"]*)"[^>]*>/g, '<a>$1</a>')
    .replace(/<input [^>]*>/g, (box) => (box.includes('checked') ? '☑' : '☐'))
    .replace(/<(ol start="\d+"|\w+)[^<>]*>/g, '<$1>')
    .replace(/<\/?(?:p|br|tbody)>/g, ' ')
    .replace(/<pre>[^]*?<\/pre>|[^<]+|</g, (part) =>
      part.startsWith('<pre>') ? part.replace(/\n(?=<\/code>)/, '') : part.replace(/\s+/g, ' '),
    )
    .replace(/ *(<\/?(?:h\d|hr|pre|blockquote|[uo]l|li|t\w+)\b[^>]*>) */g, '$1')
    .replace(/ +(?![^<]*<\/code>)/g, ' ')
    .trim();

const readingOf = (markdown) => essenceOf(write(readDocument(markdown)));

describe('departures from the spec', () => {
  it.each(DEPARTURES)('$rule', ({ written, read }) => expect(readingOf(written)).toBe(read));

  const file = process.env.SPEC_EXAMPLES;
  it.runIf(file)('are exactly those listed', () => {
    const differing = readFileSync(file!, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ text, html }) => readingOf(text) !== essenceOf(html))
      .map(({ id }) => id.replace('commonmark-', ''));
    expect(new Set(differing)).toEqual(new Set(DEPARTURES.flatMap(({ examples }) => examples.split(/\s+/))));
  });
});
