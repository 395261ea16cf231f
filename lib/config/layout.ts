import type { SettingName } from './settings.js';
import type { Scope } from './types.js';

/** An object in the file. */
export interface Section {
  readonly keys: Readonly<Record<string, SettingName | Section>>;
  /** What any other key is: not about streaming, a streaming key that only OpenClaw knows, or a mistake. */
  readonly others: 'unrelated' | 'foreign' | 'mistaken';
  /** What its keys are about, beyond the scope around it. */
  readonly scope?: Scope;
  /** The setting that a plain value stands for, when one is written in place of the object. */
  readonly shorthand?: SettingName;
  /** Its keys, but for those in `except`, are the names of channels or of accounts. */
  readonly each?: { readonly names: 'channel' | 'account'; readonly section: Section; readonly except?: string[] };
}

const only = (keys: Section['keys']): Section => ({ keys, others: 'mistaken' });
const some = (keys: Section['keys']): Section => ({ keys, others: 'foreign' });
const among = (keys: Section['keys']): Section => ({ keys, others: 'unrelated' });

const blockSizes = (option: 'blocks' | 'draft.blocks'): Section =>
  only({
    minChars: `${option}.minChars`,
    maxChars: `${option}.maxChars`,
    breakPreference: `${option}.breakPreference`,
  });

const draftChunk = blockSizes('draft.blocks');

const coalesce = only({
  minChars: 'coalesce.minChars',
  maxChars: 'coalesce.maxChars',
  idleMs: 'coalesce.idleMs',
  maxWaitMs: 'coalesce.maxWaitMs',
});

export const DEFAULTS = among({
  blockStreamingDefault: 'blockStreamingDefault',
  blockStreamingBreak: 'blocks.breakOn',
  blockStreamingChunk: blockSizes('blocks'),
  blockStreamingCoalesce: coalesce,
  humanDelay: {
    ...only({ mode: 'humanDelay.mode', minMs: 'humanDelay.minMs', maxMs: 'humanDelay.maxMs' }),
    shorthand: 'humanDelay.mode',
  },
});

const streaming = some({
  mode: 'streamMode',
  chunkMode: 'chunk.chunkMode',
  block: some({ enabled: 'blockStreaming', coalesce }),
  preview: some({ chunk: draftChunk }),
});

const overridable = among({
  blockStreaming: 'blockStreaming',
  blockStreamingCoalesce: coalesce,
  textChunkLimit: 'chunk.textChunkLimit',
  chunkMode: 'chunk.chunkMode',
  maxLinesPerMessage: 'chunk.maxLinesPerMessage',
  markdown: among({ tables: 'chunk.tables' }),
  streamMode: 'streamMode',
  draftChunk,
  replyToMode: 'replyToMode',
  streaming: { ...streaming, scope: { nested: true }, shorthand: 'streamMode' },
});

export const ACCOUNT = among({
  ...overridable.keys,
  inGroups: { ...only(overridable.keys), scope: { inGroups: true } },
});

const channel = among({
  ...ACCOUNT.keys,
  accounts: { ...among({}), each: { names: 'account', section: ACCOUNT } },
  defaultAccount: 'defaultAccount',
});

/** Where each setting is written. The parser and the JSON Schema both follow it. */
export const ROOT = among({
  agents: among({ defaults: DEFAULTS }),
  channels: { ...among({}), each: { names: 'channel', section: channel, except: ['defaults', 'modelByChannel'] } },
});
