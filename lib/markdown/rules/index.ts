import type { ReadingChoice } from '../../model/index.js';
import { describeValue } from '../../support/describe.js';
import { knownOptions } from '../../support/knownOptions.js';
import { nearest } from '../../support/nearest.js';
import { refuse, within } from '../../support/options.js';
import type { Reading } from '../document/reading.js';
import { markerSyntax } from '../parse/blockSyntax.js';
import { nextMarkAmong } from '../parse/spans.js';
import type { Hooks, Rule } from './rule.js';
import { RULES, type RuleName } from './table.js';

export type { RuleName };

/** Which departures from CommonMark to do without: those that are named, or all of them. */
export type ReadingOption = 'commonmark' | { readonly off?: readonly RuleName[] | undefined };

export interface ReadingOptions {
  /** Turns rules for reading Markdown off: some by name, as in `{ off: ['formula'] }`, or all with `commonmark`. */
  readonly reading?: ReadingOption | undefined;
}

/** Checks the option. It gives a copy that nobody can change later, to be spread into other settings. */
export function checkReading({ reading: option }: ReadingOptions): { readonly reading?: ReadingOption } {
  if (option === undefined) return {};
  if (option === 'commonmark') return { reading: option };
  if (typeof option !== 'object' || option === null || Array.isArray(option))
    refuse('reading', `"commonmark" or an object such as { off: ['formula'] }`, option);
  const { off = [] } = within('reading', option, (given) => knownOptions(given, { off: true }));
  if (!Array.isArray(off)) refuse('reading.off', 'an array of the names of rules', off);
  const names = Object.keys(RULES) as RuleName[];
  for (const name of off) {
    if (names.includes(name)) continue;
    const meant = typeof name === 'string' ? nearest(name, names) : undefined;
    const remedy = meant ? `Did you mean ${meant}?` : `The rules are ${names.join(', ')}.`;
    throw new RangeError(`reading.off holds ${describeValue(name)}, which is not a rule. ${remedy}`);
  }
  return { reading: { off: names.filter((name) => off.includes(name)) } };
}

const readings = new Map<string, Reading>();

/** The rules that an option leaves on. It may have been stored by a release that had others, which are passed over. */
export function readingOf(option?: ReadingChoice): Reading {
  const key = option === undefined ? '' : JSON.stringify(option);
  let reading = readings.get(key);
  if (!reading) {
    const off = option === 'commonmark' ? Object.keys(RULES) : (option?.off ?? []);
    const on = Object.entries(RULES).flatMap(([name, rule]) =>
      off.includes(name) || off.includes(rule.needs ?? name) ? [] : rule,
    );
    reading = gather(on, option);
    readings.set(key, reading);
  }
  return reading;
}

function gather(rules: readonly Rule[], choice: ReadingChoice | undefined): Reading {
  const all = <Name extends keyof Hooks>(name: Name): Hooks[Name][] =>
    rules.flatMap((rule) => (rule[name] === undefined ? [] : [rule[name] as Hooks[Name]]));
  return {
    choice,
    nextLine: byKey(all('nextLine')),
    markUnderText: all('markUnderText'),
    inParagraph: all('inParagraph'),
    inFence: all('inFence'),
    wholeLine: byKey(all('wholeLine')),
    bullets: all('bullets'),
    spaces: all('spaces'),
    markers: markerSyntax(all('bullets').join(''), all('spaces').join('')),
    isNoQuote: all('isNoQuote'),
    interrupts: all('interrupts'),
    staysInItem: all('staysInItem'),
    ignoresIndent: all('ignoresIndent'),
    keepsNumber: all('keepsNumber'),
    marks: new Map(Object.entries(byKey(all('marks'), (mark) => mark.charAt(0)))),
    nextMark: nextMarkAmong(all('marks').flatMap(Object.keys)),
    run: all('run'),
    isNoLink: all('isNoLink'),
    link: all('link'),
    indents: all('indents'),
    row: all('row'),
    cells: all('cells'),
    code: all('code'),
    blocks: all('blocks'),
    keepsDefinitions: all('keepsDefinitions'),
  };
}

/** Makes lists of the hooks that several rules have by key. `listOf` names the list for a key. */
function byKey<Hook>(
  keyed: readonly Partial<Record<string, Hook>>[],
  listOf = (key: string) => key,
): Record<string, Hook[]> {
  const lists: Record<string, Hook[]> = {};
  for (const [key, hook] of keyed.flatMap((hooks) => Object.entries(hooks)))
    if (hook) (lists[listOf(key)] ??= []).push(hook);
  return lists;
}
