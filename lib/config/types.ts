import type { Note } from '../model/index.js';
import type { SettingName, ValueOf } from './settings.js';

/** The chats that a part of the file is about. An empty scope covers all. */
export interface Scope {
  readonly channel?: string;
  readonly account?: string;
  readonly inGroups?: true;
  /** It is written under `streaming`. */
  readonly nested?: true;
}

export interface Setting<Name extends SettingName = SettingName> {
  readonly name: Name;
  readonly value: ValueOf<Name>;
  /** Its path in the file. */
  readonly key: string;
  readonly scope: Scope;
}

/** The streaming settings of a configuration, checked. It holds no other value of the file. Its fields are private. */
export interface Config {
  readonly settings: readonly Setting[];
  /** The channels and accounts that the file names. */
  readonly scopes: readonly Scope[];
  /** The streaming keys that have no effect here. */
  readonly ignored: readonly { readonly note: Note; readonly scope: Scope }[];
}

export interface ConfigProblem {
  /** The path of the key at fault, unless it is the file as a whole. */
  readonly key?: string;
  readonly message: string;
}

/** What reading a file turns up. */
export type Finding =
  | { readonly type: 'setting'; readonly setting: Setting }
  | { readonly type: 'scope'; readonly scope: Scope }
  | { readonly type: 'ignored'; readonly note: Note; readonly scope: Scope }
  | { readonly type: 'problem'; readonly problem: ConfigProblem };
