import type { MathStyle } from '../../../lib/model/index.js';
import { decoded, isStyle, plain } from '../formatting.js';
import type { Mark, Run } from '../formatting.js';
import type { Platform } from '../platform.js';
import { expectation, visible } from './expectation.js';
import type { Step } from './expectation.js';
import { excerpt, follow, squeeze } from './follow.js';
import type { Fits, Seen } from './follow.js';

/** What a label that is its own address may leave out. */
const SAYS_NOTHING = /^(?:https?:\/\/|mailto:|tel:)(?:www\.)?|\/$/gi;

const spell = (step: Step): string =>
  'all' in step ? step.all.map(spell).join('') : (step.spaced ? ' ' : '') + step.oneOf[0];

function wrongText(steps: readonly Step[], seen: Seen): string[] {
  const end = follow(steps, seen, () => true);
  if (!end) return [];
  const { at, rest } = end;
  const wanted = JSON.stringify(rest.slice(0, 40).map(spell).join('').slice(0, 40));
  const kind = rest[0] && 'all' in rest[0] ? 'table' : 'text';
  return [`wrong ${kind}: after ${excerpt(seen, at - 30, at)}, ${excerpt(seen, at, at + 40)} for ${wanted}`];
}

/**
 * Compares a reply with what its messages show and link to. Reports the first character that is lost, added (as raw
 * markup is) or run into the word before it, and every link target that is lost.
 */
export function compare(
  markdown: string,
  shown: readonly string[],
  links: readonly string[],
  math: MathStyle = 'unicode',
): string[] {
  const { steps, targets } = expectation(markdown, math);
  const linked = links.map(decoded);
  const spelled = visible(decoded(shown.join('')));
  const lost = targets.filter(
    (url) => !linked.includes(decoded(url)) && !spelled.includes(visible(decoded(url.replaceAll(SAYS_NOTHING, '')))),
  );
  return [...wrongText(steps, squeeze(shown.map(plain))), ...lost.map((url) => `lost link: ${url}`)];
}

/** Bold may stand in for a heading or title a table's row, and a table may be drawn in a code block. */
const fitsOn =
  (terms: Platform['terms']): Fits =>
  (meant, shown, inTable) => {
    const { must, mayAdd = [] } = terms(meant);
    if (inTable && shown.includes('code block'))
      return (
        terms({ ...meant, marks: [...meant.marks, 'code block'] }).must.includes('quote') === shown.includes('quote')
      );
    const allowed = [...meant.marks, ...mayAdd, ...(inTable || meant.marks.includes('heading') ? ['bold'] : [])];
    return (
      must.every((mark) => shown.includes(mark) || (mark === 'heading' && shown.includes('bold'))) &&
      shown.every((mark) => allowed.includes(mark) || (meant.isAlt && (isStyle(mark) || mark === 'code')))
    );
  };

const name = (marks: readonly Mark[] = []): string => marks.join(' + ') || 'plain';

/** Reports the first character that lacks a mark which the platform can show, or has one that was not meant. */
export function compareFormatting(
  markdown: string,
  messages: readonly Run[][],
  terms: Platform['terms'],
  math: MathStyle = 'unicode',
): string[] {
  const { steps } = expectation(markdown, math);
  const seen = squeeze(messages);
  const end = follow(steps, seen, fitsOn(terms));
  // Where the text itself is wrong, `compare` says so.
  if (!end || wrongText(steps, seen).length > 0) return [];
  const { at, rest } = end;
  const place = `after ${excerpt(seen, at - 30, at)}, ${excerpt(seen, at, at + 20)}`;
  if (!rest[0] || 'all' in rest[0]) return [`wrong formatting: ${place} starts a table with a cell that differs`];
  return [`wrong formatting: ${place} is ${name(seen.marks[at])} for ${name(rest[0].meant?.marks)}`];
}
