import * as v from 'valibot';
import { describeType, describeValue, isObject } from '../support/describe.js';
import type { Section } from './layout.js';
import { RANGES, SETTINGS, type SettingName } from './settings.js';
import { isStreamingKey, strayKey, type KeyPlace } from './strayKey.js';
import type { Finding, Setting } from './types.js';
import { toWord } from './values.js';
import { ignored, keyPath, problem } from './wording.js';

/** Everything that a section of the file sets or gets wrong, in the order written. */
export function readSection(section: Section, value: unknown, { key, scope: outer }: KeyPlace): Finding[] {
  const scope = { ...outer, ...section.scope };
  if (!isObject(value)) {
    if (section.shorthand) return [readSetting(section.shorthand, value, { key, scope })];
    // Only the type: what stands in place of a channel or an account is often its token.
    return [problem(key, `must be an object, but it is ${describeType(value)}.`)];
  }
  const findings = Object.entries(value)
    .filter(([, inner]) => inner !== undefined)
    .flatMap(([name, inner]) => readKey(section, name, inner, { key: keyPath(key, name), scope }));
  const isRange = Object.hasOwn(section.keys, 'minChars') || Object.hasOwn(section.keys, 'minMs');
  return isRange ? [...findings, ...crossedRanges(findings)] : findings;
}

function readKey(section: Section, name: string, value: unknown, place: KeyPlace): Finding[] {
  const node = Object.hasOwn(section.keys, name) ? section.keys[name] : undefined;
  if (node) return typeof node === 'string' ? [readSetting(node, value, place)] : readSection(node, value, place);

  const { each } = section;
  if (!each || each.except?.includes(name) || isStreamingKey(name)) return strayKey(name, value, section, place);
  const scope = { ...place.scope, [each.names]: name };
  return [{ type: 'scope', scope }, ...readSection(each.section, value, { ...place, scope })];
}

function readSetting(name: SettingName, given: unknown, { key, scope }: KeyPlace): Finding {
  const { schema, allowed, foreign = [] } = SETTINGS[name];
  const result = v.safeParse(schema, given);
  if (result.success) return { type: 'setting', setting: { name, value: result.output, key, scope } };
  if (foreign.some((word) => word === toWord(given))) {
    return ignored(key, scope, `is ${describeValue(toWord(given))}, which has no effect here. Use ${allowed}.`);
  }
  return problem(key, `must be ${allowed}, but it is ${describeValue(given)}.`);
}

function crossedRanges(findings: readonly Finding[]): Finding[] {
  const settings = findings.flatMap((finding): Setting[] => (finding.type === 'setting' ? [finding.setting] : []));
  return RANGES.flatMap((range) => {
    const [min, max] = range.map((end) => settings.find(({ name }) => name === end));
    if (!min || !max || min.value <= max.value) return [];
    return [problem(min.key, `must be at most ${max.key} (${max.value}), but it is ${min.value}.`)];
  });
}
