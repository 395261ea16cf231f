// Follows a reply's expected steps through what a reader sees, by every route at once.
import { decoded, expectation, visible } from './expectation.js';
import type { Bag, Choice, Step } from './expectation.js';

interface Seen {
  /** The visible characters. */
  readonly text: string;
  /** The offsets that had white space before them. */
  readonly gaps: ReadonlySet<number>;
  /** The offsets at which a message starts or ends. */
  readonly edges: ReadonlySet<number>;
}

function squeeze(messages: readonly string[]): Seen {
  const gaps = new Set<number>();
  let text = '';
  const edges = new Set([0]);
  for (const message of messages) {
    for (const word of message.split(/\s+/)) {
      gaps.add(text.length);
      text += visible(word);
    }
    edges.add(text.length);
  }
  return { text, gaps, edges };
}

function* afterChoice(choice: Choice, { text, gaps, edges }: Seen, from: number): Iterable<number> {
  const { oneOf, spaced, filler, orEdge } = choice;
  if (orEdge && edges.has(from)) yield from;
  for (let at = from; at <= text.length; at++) {
    if (!spaced || gaps.has(at)) {
      for (const option of oneOf) if (text.startsWith(option, at)) yield at + option.length;
    }
    if (!filler.includes(text.charAt(at))) return;
  }
}

function* afterBag({ all, filler }: Bag, { text }: Seen, from: number): Iterable<number> {
  const owed = all.split('');
  for (let at = from; at <= text.length; at++) {
    if (owed.length === 0) yield at;
    const index = owed.indexOf(text.charAt(at));
    if (index >= 0) owed.splice(index, 1);
    else if (!filler.includes(text.charAt(at))) return;
  }
}

function excerpt({ text, gaps }: Seen, from: number, to: number): string {
  const start = Math.max(from, 0);
  const units = text.slice(start, to).split('');
  return units.map((unit, index) => (gaps.has(start + index) ? ` ${unit}` : unit)).join('');
}

const spell = (step: Step): string => ('all' in step ? step.all : (step.spaced ? ' ' : '') + step.oneOf[0]);

function difference(steps: readonly Step[], seen: Seen): string | undefined {
  let reached = [0];
  const describe = (rest: readonly Step[]): string => {
    const at = Math.max(...reached);
    const wanted = rest.slice(0, 40).map(spell).join('').slice(0, 40);
    const [before, after, found] = [excerpt(seen, at - 30, at), wanted, excerpt(seen, at, at + 40)].map((text) =>
      JSON.stringify(text),
    );
    return `wrong ${rest[0] && 'all' in rest[0] ? 'table' : 'text'}: after ${before}, ${found} for ${after}`;
  };
  for (const [index, step] of steps.entries()) {
    const next = reached.flatMap((at) => [...('all' in step ? afterBag(step, seen, at) : afterChoice(step, seen, at))]);
    if (next.length === 0) return describe(steps.slice(index));
    reached = [...new Set(next)];
  }
  return reached.includes(seen.text.length) ? undefined : describe([]);
}

/**
 * Compares a reply with what its messages show and link to. Reports the first character that is lost, added (as raw
 * markup is) or run into the word before it, and every link target that is lost.
 */
export function compare(markdown: string, shown: readonly string[], links: readonly string[]): string[] {
  const { steps, targets } = expectation(markdown);
  const seen = squeeze(shown);
  const linked = links.map(decoded);
  const spelled = visible(decoded(shown.join('')));
  const lost = targets.filter(
    (url) => !linked.includes(decoded(url)) && !spelled.includes(visible(decoded(url.replace(/^mailto:/i, '')))),
  );
  return [difference(steps, seen) ?? [], lost.map((url) => `lost link: ${url}`)].flat();
}
