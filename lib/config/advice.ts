import type { Note, Target } from '../model/index.js';
import type { FittedReply } from '../reply/fitReply.js';
import { nearest } from '../support/nearest.js';
import { configName, type InForce } from './inForce.js';
import { ACCOUNT } from './layout.js';
import { readSection } from './readSection.js';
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
    const key = `${keyPath('channels', configName(target.channel))}.inGroups.blockStreamingCoalesce.minChars`;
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
  const accounts = scopes.flatMap((scope) => (scope.channel === configName(channel) ? (scope.account ?? []) : []));
  return [
    ...nearName('channels', configName(channel), channels, channel.id),
    ...(account === undefined
      ? []
      : nearName(`${keyPath('channels', configName(channel))}.accounts`, account, accounts)),
  ];
}

function nearName(parent: string, wanted: string, written: readonly string[], alias?: string): Note[] {
  const near = written.includes(wanted)
    ? undefined
    : (written.find((name) => name === alias) ?? nearest(wanted, written));
  if (near === undefined) return [];
  const key = keyPath(parent, near);
  return [{ code: 'near-name', key, message: `${key} does not apply. Did you mean ${keyPath(parent, wanted)}?` }];
}

/** For a channel that the file names, the unset keys that OpenClaw would fill in otherwise. */
export function otherDefaults({ scopes }: Config, settings: InForce, { channel }: Target): Note[] {
  if (!scopes.some((scope) => scope.channel === configName(channel))) return [];
  const unset = readSection(ACCOUNT, channel.config?.otherDefaults ?? {}, { key: '', scope: {} }).flatMap((finding) =>
    finding.type === 'setting' && !settings[finding.setting.name] ? [finding.setting] : [],
  );
  if (unset.length === 0) return [];
  const key = keyPath('channels', configName(channel));
  const values = unset.map((setting) => `${setting.key}: ${JSON.stringify(setting.value)}`).join(', ');
  return [
    { code: 'other-defaults', key, message: `OpenClaw has other defaults. To match it, set ${values} in ${key}.` },
  ];
}
