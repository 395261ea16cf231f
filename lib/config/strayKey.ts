import { isObject } from '../support/describe.js';
import { nearest } from '../support/nearest.js';
import { ACCOUNT, DEFAULTS, type Section } from './layout.js';
import type { Finding, Scope } from './types.js';
import { ignored, keyPath, problem } from './wording.js';

/** Where the streaming keys belong that no other part of a configuration has a use for. */
const HOMES = new Map([
  ...Object.keys(DEFAULTS.keys).map((name) => [name, 'agents.defaults'] as const),
  ...Object.keys(ACCOUNT.keys).map((name) => [name, 'channels.<id>'] as const),
]);
HOMES.delete('markdown');

/** Where the keys belong that are written inside those. Their names are too common to be a sure mistake elsewhere. */
const INNER_HOMES = new Map(
  Object.entries({ ...ACCOUNT.keys, ...DEFAULTS.keys }).flatMap(([outer, node]) =>
    Object.keys(typeof node === 'string' ? {} : node.keys)
      .filter((name) => /[A-Z]|tables/.test(name))
      .map((name) => [name, outer] as const),
  ),
);

/** Keys of OpenClaw's that bear on a reply and are not acted on, each with what to do instead. */
const FOREIGN = new Map([
  ['$include', 'Other files are not read: copy their streaming keys into this one.'],
  ['replyToModeByChatType', 'Use replyToMode and inGroups.replyToMode.'],
  ['nativeStreaming', 'On Slack, give the transport its native option.'],
  ['nativeTransport', 'On Slack, give the transport its native option.'],
  ['toolProgress', "A draft shows running tools in progress mode, or with the draft's status option."],
  ['typingMode', 'Use the typing option of deliver.'],
  ['typingIntervalSeconds', 'The transport decides how often to show typing.'],
]);

/** Deep enough for an override for one room of one account. */
const SEARCH_DEPTH = 5;

export interface KeyPlace {
  readonly key: string;
  readonly scope: Scope;
}

interface Buried {
  readonly name: string;
  readonly key: string;
}

export const isStreamingKey = (name: string): boolean => HOMES.has(name) || FOREIGN.has(name);

/** What there is to say about a key that its section does not have. It never says the value. */
export function strayKey(name: string, value: unknown, section: Section, { key, scope }: KeyPlace): Finding[] {
  if (FOREIGN.has(name)) return [unread({ name, key }, scope)];

  const buried = buriedKeys(value, key, SEARCH_DEPTH);
  const sibling = HOMES.has(name) ? undefined : nearest(name, Object.keys(section.keys));
  // `account` is near `accounts`, and is a mistake only if it holds streaming keys.
  if (sibling && (section.others !== 'unrelated' || HOMES.has(sibling) || sibling === 'tables' || buried.length > 0)) {
    return [problem(key, `is not a known key. Did you mean ${sibling}?`)];
  }
  const meant = nearest(name, HOMES.keys());
  if (meant) return [problem(key, `is at the wrong level. Did you mean ${HOMES.get(meant)}.${meant}?`)];
  if (section.others !== 'unrelated') {
    return [
      ignored(key, scope, `has no effect here. The keys read beside it are ${Object.keys(section.keys).join(', ')}.`),
    ];
  }
  const outer = INNER_HOMES.get(name);
  if (outer) return [ignored(key, scope, `has no effect at this level. Did you mean ${outer}.${name}?`)];

  // Plugins and models have a `streaming` of their own, and any part of the file can have an `$include`.
  const aboutReplies = ({ name }: Buried): boolean =>
    name === 'streaming' ? key.startsWith('channels.') : HOMES.has(name) || /^(agents|channels)\b/.test(key);
  return buried.filter(aboutReplies).map((found) => unread(found, scope));
}

function unread({ name, key }: Buried, scope: Scope): Finding {
  return ignored(key, scope, `has no effect here. ${FOREIGN.get(name) ?? `It is read under ${HOMES.get(name)}.`}`);
}

/** Streaming keys further down, as in an entry for one agent or one room. */
function buriedKeys(value: unknown, parent: string, depth: number): Buried[] {
  if (depth === 0 || !(isObject(value) || Array.isArray(value))) return [];
  return Object.entries(value).flatMap(([name, inner]) => {
    if (isStreamingKey(name)) return [{ name, key: keyPath(parent, name) }];
    return typeof inner === 'object' ? buriedKeys(inner, keyPath(parent, name), depth - 1) : [];
  });
}
