// Draws a message as the tests' reader of its platform sees it.
import type { Content } from 'rxjs-reply';
import * as discord from '../../../spec/platforms/discord.js';
import { isLink } from '../../../spec/platforms/formatting.js';
import type { Mark, Run } from '../../../spec/platforms/formatting.js';
import * as telegram from '../../../spec/platforms/telegram.js';
import * as whatsapp from '../../../spec/platforms/whatsapp.js';
import { element } from '../dom.js';
import type { Child } from '../dom.js';
import { link, withLinks } from './links.js';

/** The marks that have an element, outermost first. */
const TAGS = new Map<Mark, string>([
  ['quote', 'blockquote'],
  ['code block', 'pre'],
  // A reply's headings are no part of the page's outline.
  ['heading', 'span'],
  ['bold', 'strong'],
  ['italic', 'em'],
  ['strike', 's'],
  ['code', 'code'],
]);

export const drawEntities = (content: Content): Child[] => draw(telegram.runs(content));
export const drawDiscord = (content: Content): Child[] => draw(discord.runs(content));
export const drawWhatsApp = (content: Content): Child[] => draw(whatsapp.runs(content));

/** A reader may give a bare address in pieces. */
function joined(runs: readonly Run[]): Run[] {
  const whole: Run[] = [];
  for (const { text, marks } of runs.filter((run) => run.text !== '')) {
    const before = String(whole.at(-1)?.marks) === String(marks) ? whole.pop() : undefined;
    whole.push({ text: (before?.text ?? '') + text, marks });
  }
  return whole;
}

/** Neighbouring runs share the elements of the marks that they share. */
function draw(runs: readonly Run[]): Child[] {
  const root = element('div', '');
  const open: { mark: Mark; made: HTMLElement }[] = [];
  for (const { text, marks } of joined(runs)) {
    const nested = [...[...TAGS.keys()].filter((mark) => marks.includes(mark)), ...marks.filter(isLink)];
    while (open.some(({ mark }, depth) => mark !== nested[depth])) open.pop();
    for (const mark of nested.slice(open.length))
      open.push({ mark, made: (open.at(-1)?.made ?? root).appendChild(elementOf(mark)) });
    const isLinkable = !marks.some((mark) => isLink(mark) || mark.startsWith('code'));
    (open.at(-1)?.made ?? root).append(...(isLinkable ? withLinks(text) : [text]));
  }
  return [...root.childNodes];
}

const elementOf = (mark: Mark): HTMLElement =>
  isLink(mark)
    ? link(mark.replace('link ', ''))
    : element(TAGS.get(mark) ?? 'span', mark === 'heading' ? 'heading h2' : '');
