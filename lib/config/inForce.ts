import type { Channel, Target } from '../model/index.js';
import type { SettingName } from './settings.js';
import type { Config, Scope, Setting } from './types.js';

/** The setting that wins for one chat, by name. */
export type InForce = { readonly [Name in SettingName]?: Setting<Name> | undefined };

/** A channel's key under `channels`. */
export const configName = ({ id, config }: Channel): string => config?.name ?? id;

export const covers = ({ channel, account, inGroups }: Scope, target: Target): boolean =>
  (channel === undefined || channel === configName(target.channel)) &&
  (account === undefined || account === target.account) &&
  (!inGroups || target.chat === 'group');

/** Higher wins: `inGroups` over an account, over a channel, over the defaults. On one level, the nested spelling. */
export const precedence = ({ scope }: Setting): number =>
  (scope.inGroups ? 8 : 0) +
  (scope.account === undefined ? 0 : 4) +
  (scope.channel === undefined ? 0 : 2) +
  (scope.nested ? 1 : 0);

export function inForce({ settings }: Config, target: Target): InForce {
  const rising = settings.filter(({ scope }) => covers(scope, target)).sort((a, b) => precedence(a) - precedence(b));
  return Object.fromEntries(rising.map((setting) => [setting.name, setting]));
}

/** A target that names no account is the channel's default one. */
export const withAccount = (config: Config, target: Target): Target => ({
  ...target,
  account: target.account ?? inForce(config, target).defaultAccount?.value ?? 'default',
});
