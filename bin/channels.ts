import * as platforms from '../channels/index.js';
import { markdown, plainText, type Channel, type Config } from '../index.js';

export const PLATFORMS: readonly Channel[] = Object.values(platforms);
const OTHERS = [...PLATFORMS, plainText];
export const OTHER_IDS = OTHERS.map(({ id }) => id);

export const builtIn = (id: string): Channel | undefined => [markdown, ...OTHERS].find((known) => known.id === id);

export const channelsIn = (config: Config | undefined): string[] => [
  ...new Set(config?.scopes.flatMap(({ channel }) => channel || [])),
];

export const hasAccount = (config: Config, id: string, account: string): boolean =>
  config.scopes.some((scope) => scope.channel === id && scope.account === account);
