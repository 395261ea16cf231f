import wrapAnsi from 'wrap-ansi';
import * as platforms from '../channels/index.js';
import { markdown, plainText, type Channel, type Config } from '../index.js';

const HELP_INDENT = ' '.repeat(19);

export const PLATFORMS: readonly Channel[] = Object.values(platforms);
const OTHERS = [...PLATFORMS, plainText];
export const OTHER_IDS = OTHERS.map(({ id }) => id);

export const builtIn = (id: string): Channel | undefined => [markdown, ...OTHERS].find((known) => known.id === id);

/** Ids for a flag's help, in lines that fit 80 columns. */
export const listed = (ids: readonly string[]): string =>
  wrapAnsi(ids.join(', '), 80 - HELP_INDENT.length).replaceAll(/^/gm, HELP_INDENT);

/** A platform's key in a configuration, which may differ from its id, as `msteams` does from `teams`. */
export const keyOf = (id: string): string => builtIn(id)?.config?.name ?? id;

/** The ids of the channels that a configuration names. */
export function channelsIn(config: Config | undefined): string[] {
  const keys = config?.scopes.flatMap(({ channel }) => channel || []) ?? [];
  return [...new Set(keys.map((key) => OTHER_IDS.find((id) => keyOf(id) === key) ?? key))];
}

export const hasAccount = (config: Config, id: string, account: string): boolean =>
  config.scopes.some((scope) => scope.channel === keyOf(id) && scope.account === account);
