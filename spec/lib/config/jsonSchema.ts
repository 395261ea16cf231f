import { toJsonSchema } from '@valibot/to-json-schema';
import type { Section } from '../../../lib/config/layout.js';
import { ROOT } from '../../../lib/config/layout.js';
import { SETTINGS } from '../../../lib/config/settings.js';
import type { SettingName } from '../../../lib/config/settings.js';

/** The JSON Schema of a configuration, from the layout and the settings that the parser follows. */
export function jsonSchema(): object {
  const definitions: Record<string, object> = {};
  const names = new Map<Section, string>();

  const ofSetting = (name: SettingName): object => {
    const { schema, description, foreign = [] } = SETTINGS[name];
    const { $schema: _draft, ...proper } = toJsonSchema(schema, { typeMode: 'output' });
    // A file that is shared with OpenClaw may use its words, which only give a note.
    definitions[name] = { description, ...proper, ...(proper.enum && { enum: [...proper.enum, ...foreign] }) };
    return { $ref: `#/definitions/${name}` };
  };

  const ofSection = ({ keys, others, each, shorthand }: Section): object => {
    const properties = Object.entries(keys).map(([key, node]) => [key, ofNode(key, node)]);
    const object = {
      type: 'object',
      properties: Object.fromEntries([...properties, ...(each?.except ?? []).map((key) => [key, true])]),
      additionalProperties: each ? ofNode(each.names, each.section) : others !== 'mistaken',
    };
    if (!shorthand) return object;
    return { anyOf: [object, ofSetting(shorthand), ...(shorthand === 'streamMode' ? [{ type: 'boolean' }] : [])] };
  };

  const ofNode = (key: string, node: SettingName | Section): object => {
    if (typeof node === 'string') return ofSetting(node);
    if (!names.has(node)) {
      names.set(node, `${key}Section`);
      definitions[`${key}Section`] = ofSection(node);
    }
    return { $ref: `#/definitions/${names.get(node)}` };
  };

  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'The streaming keys that rxjs-reply reads',
    ...ofSection(ROOT),
    definitions,
  };
}
