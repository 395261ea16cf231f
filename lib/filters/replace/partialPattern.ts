/**
 * A regular expression cannot say that its text ended too early. So the text gets one more character, which stands for
 * all that is still to come, and each step of the pattern may take that character instead of its own. A match that
 * includes it is undecided. Any other match is final, because nothing that was tried before it reached the end.
 */
import { stepsOf, type Step } from './patternSteps.js';

/** Only its place at the end makes it special, so the text may hold the same character. */
export const TEXT_TO_COME = '\0';

const ANY = String.raw`[\s\S]`;
/** In the pattern that is made here, `$` always means the end of the text. */
const TO_END = '\\0$|$';
const LINE_END = String.raw`[\n\r\u2028\u2029]`;

const isCapture = ({ source }: Step): boolean => /^\((?:\?<[^=!].*)?$/.test(source);
const isLookahead = ({ source }: Step): boolean => /^\(\?[=!]/.test(source);
const isLookbehind = ({ source }: Step): boolean => /^\(\?<[=!]/.test(source);
const flatten = (steps: readonly Step[]): Step[] => steps.flatMap((step) => [step, ...flatten(step.steps)]);

/** A global pattern that searches as `pattern` does, in a text that ends with `TEXT_TO_COME`. */
export function partialPattern(pattern: RegExp): RegExp {
  const all = stepsOf(pattern);
  const captures = flatten(all).filter(isCapture);

  /** The `m` flag is left off, so its `^` and `$` are spelled out. */
  const asWritten = ({ kind, source, steps }: Step): string => {
    if (kind === 'group') return `${source}${steps.map(asWritten).join('')})`;
    if (!pattern.multiline) return source;
    return source === '^' ? `(?<=^|${LINE_END})` : source === '$' ? `(?=$|${LINE_END})` : source;
  };

  const exact = (step: Step): string => {
    const { kind, source, steps } = step;
    if (kind === 'operator') return source;
    if (kind === 'group' && !isLookahead(step) && !isLookbehind(step)) return `${source}${alternatives(steps)})`;
    return `(?:${reachingEnd(step, [])}|${asWritten(step)})`;
  };

  /** Alternatives that begin with a character share one test for the end, which makes a long list of words faster. */
  const alternatives = (steps: readonly Step[]): string => {
    const isFirstCharacter = (step: Step, at: number): boolean =>
      (at === 0 || steps[at - 1]?.source === '|') &&
      step.kind === 'character' &&
      !/^[*+?{]/.test(steps[at + 1]?.source ?? '') &&
      reachingEnd(step, []) === TO_END;
    const sources = steps.map((step, at) => (isFirstCharacter(step, at) ? step.source : exact(step)));
    return (steps.some(isFirstCharacter) ? `${TO_END}|` : '') + sources.join('');
  };

  /** Matches at least what the step does, and captures nothing, so that it can stand beside the original. */
  const loose = (step: Step, around: readonly Step[]): string => {
    const { kind, source, steps } = step;
    if (kind === 'operator') return source;
    if (kind === 'reference') return `(?:${referredTo(step, around)})`;
    if (kind === 'group' && !isLookahead(step) && !isLookbehind(step))
      return `${isCapture(step) ? '(?:' : source}${steps.map((inner) => loose(inner, around)).join('')})`;
    return `(?:${reachingEnd(step, around)}|${kind === 'character' ? source : ''})`;
  };

  /** Whatever a reference such as `\1` may stand for. Within its own group, one of `around`, it is empty. */
  const referredTo = ({ source }: Step, around: readonly Step[]): string =>
    captures
      .filter((group, index) => source === `\\${index + 1}` || source.slice(2) === group.source.slice(2))
      .filter((group) => !around.includes(group))
      .map((group) => `${loose(group, [...around, group])}|`)
      .join('');

  /** Matches, up to the end, wherever the step needs text that is still to come. */
  const reachingEnd = (step: Step, around: readonly Step[]): string => {
    const { kind, source, steps } = step;
    if (kind === 'reference') return `${loose(step, around)}$`;
    if (isLookahead(step)) return `(?:${steps.map((inner) => loose(inner, around)).join('')})$`;
    // A lookahead inside a lookbehind may read any distance.
    if (flatten(steps).some(isLookahead)) return `${ANY}*$`;
    if (isLookbehind(step) && !flatten(steps).some((inner) => inner.kind === 'assertion')) return '$';
    if (!pattern.flags.includes('v')) return TO_END;
    // With the `v` flag a class can match several characters: `[\q{abc}]`, or an emoji of up to ten code points.
    if (source.includes(String.raw`\q{`)) return `${ANY}{0,${source.length}}$`;
    return /\\p\{(?:RGI_|Basic_Emoji|Emoji_Keycap)/.test(source)
      ? String.raw`[\p{Emoji}\p{EComp}]{0,9}(?:${TO_END})`
      : TO_END;
  };

  return new RegExp(alternatives(all), `${pattern.flags.replace(/[dgmy]/g, '')}g`);
}
