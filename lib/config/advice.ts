import type { Note, Target } from '../model/index.js';
import type { FittedReply } from '../reply/fitReply.js';
import type { InForce } from './inForce.js';
import { nearest } from '../support/nearest.js';
import type { SettingName } from './settings.js';
import type { Config } from './types.js';
import { keyPath } from './wording.js';

/** Messages shorter than this, one after another, crowd a group. */
const SMALL_BLOCK_CHARS = 400;

/** Settings that work as written, but seldom as hoped. */
export function advice(settings: InForce, { mode, blocks, coalesce, chunk }: FittedReply, target: Target): Note[] {
  const notes: Note[] = [];
  const advise = (code: Note['code'], key: string, says: string): void => {
    notes.push({ code, key, message: `${key} ${says}` });
  };

  const small = settings['blocks.minChars'] ?? settings['blocks.maxChars'] ?? settings['chunk.textChunkLimit'];
  const least = Math.max(blocks.minChars, coalesce.minChars);
  if (mode === 'blocks' && target.chat === 'group' && small && least < SMALL_BLOCK_CHARS) {
    const key = `${keyPath('channels', target.channel.id)}.inGroups.blockStreamingCoalesce.minChars`;
    const remedy = `Raise it, or set ${key} to ${SMALL_BLOCK_CHARS} or more.`;
    advise('group-flood', small.key, `lets messages of ${least} characters out, which will flood a group. ${remedy}`);
  }

  const { replyToMode, 'blocks.breakOn': breakOn } = settings;
  if (replyToMode?.value === 'all' && (mode === 'blocks' || chunk.chunkMode === 'newline')) {
    const says = 'is "all" and a reply is many messages, so quotes will scatter through the chat. Set it to "first".';
    advise('replies-scatter', replyToMode.key, says);
  }
  if (mode === 'blocks' && breakOn?.value === 'message_end') {
    advise('held-to-end', breakOn.key, 'is "message_end", so no block leaves until the model is done. Set "text_end".');
  }
  return notes;
}

/** A channel or account that the file lacks, though it has one spelled nearly so. */
export function nearNames({ scopes }: Config, { channel, account }: Target): Note[] {
  const channels = scopes.flatMap((scope) => scope.channel ?? []);
  const accounts = scopes.flatMap((scope) => (scope.channel === channel.id ? (scope.account ?? []) : []));
  return [
    ...nearName('channels', channel.id, channels),
    ...(account === undefined ? [] : nearName(`${keyPath('channels', channel.id)}.accounts`, account, accounts)),
  ];
}

function nearName(parent: string, wanted: string, written: readonly string[]): Note[] {
  const near = written.includes(wanted) ? undefined : nearest(wanted, written);
  if (near === undefined) return [];
  const key = keyPath(parent, near);
  return [{ code: 'near-name', key, message: `${key} does not apply. Did you mean ${keyPath(parent, wanted)}?` }];
}

type OtherDefault = readonly [name: SettingName, key: string, value: string | number];
const PROGRESS: OtherDefault = ['streamMode', 'streaming.mode', 'progress'];
const NO_QUOTE: OtherDefault = ['replyToMode', 'replyToMode', 'off'];

/** The defaults of current OpenClaw that are not ours. */
const OPENCLAW_DEFAULTS = new Map<string, OtherDefault[]>([
  ['telegram', [PROGRESS, NO_QUOTE]],
  ['discord', [NO_QUOTE]],
  ['slack', [PROGRESS, NO_QUOTE, ['chunk.textChunkLimit', 'textChunkLimit', 8000]]],
  ['whatsapp', [NO_QUOTE, ['chunk.tables', 'markdown.tables', 'bullets']]],
]);

/** For a channel that the file names, the unset keys that OpenClaw would fill in otherwise. */
export function otherDefaults({ scopes }: Config, settings: InForce, { channel }: Target): Note[] {
  const unset = OPENCLAW_DEFAULTS.get(channel.id)?.filter(([name]) => !settings[name]) ?? [];
  if (unset.length === 0 || !scopes.some((scope) => scope.channel === channel.id)) return [];
  const key = keyPath('channels', channel.id);
  const values = unset.map(([, name, value]) => `${name}: ${JSON.stringify(value)}`).join(', ');
  return [
    { code: 'other-defaults', key, message: `OpenClaw has other defaults. To match it, set ${values} in ${key}.` },
  ];
}
