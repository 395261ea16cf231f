import { BREAK_ON, BREAK_PREFERENCES } from '../blocks/options.js';
import { CHUNK_MODES } from '../chunks/options.js';
import { REPLY_TO_MODES } from '../delivery/options.js';
import { DRAFT_MODES } from '../drafts/options.js';
import { TABLE_STYLES } from '../model/index.js';
import { flag, name, whole, word, type Kind } from './values.js';

const about = <T>(description: string, kind: Kind<T>): Kind<T> & { description: string } => ({ ...kind, description });

const streamMode = word(['off', ...DRAFT_MODES], {
  // The last three are older names on Slack.
  aliases: { true: 'partial', on: 'partial', replace: 'partial', append: 'block', status_final: 'progress' },
  foreign: ['quiet'],
});

/** What a configuration can set. A name with a dot is the path of the option that it becomes in a plan. */
export const SETTINGS = {
  blockStreamingDefault: about('Whether Telegram sends finished passages early.', word(['off', 'on'])),
  blockStreaming: about('Whether finished passages go out while the model writes.', flag),
  streamMode: about('How one message grows while the model writes.', streamMode),
  replyToMode: about('Which messages quote the one being answered.', word(REPLY_TO_MODES, { foreign: ['batched'] })),
  defaultAccount: about('The account whose overrides apply when none is named.', name),
  'blocks.breakOn': about('When the text held is flushed. With message_end nothing leaves earlier.', word(BREAK_ON)),
  'blocks.minChars': about('A block leaves at the first preferred break at or past this length.', whole(0)),
  'blocks.maxChars': about('At this length a block leaves at the best break it has.', whole(1)),
  'blocks.breakPreference': about('The kind of break that ends a block.', word(BREAK_PREFERENCES)),
  'coalesce.minChars': about('Less text than this does not leave on a pause.', whole(0)),
  'coalesce.maxChars': about('No merge of blocks goes past this length.', whole(1)),
  'coalesce.idleMs': about('The pause between blocks after which the text held leaves.', whole(0)),
  'coalesce.maxWaitMs': about('The longest that any text is held.', whole(0)),
  'humanDelay.mode': about('How blocks are paced.', word(['off', 'natural', 'custom', 'typing'])),
  'humanDelay.minMs': about('The shortest pause, in custom and typing mode.', whole(0)),
  'humanDelay.maxMs': about('The longest pause, in custom and typing mode.', whole(0)),
  'chunk.textChunkLimit': about("The largest message, in the channel's unit.", whole(1)),
  'chunk.maxLinesPerMessage': about('The most lines in a message.', whole(1)),
  'chunk.chunkMode': about('length fills each message, and newline makes each paragraph one.', word(CHUNK_MODES)),
  'chunk.tables': about('How tables are shown.', word(TABLE_STYLES, { foreign: ['off', 'block'] })),
  'draft.blocks.minChars': about('The least that a draft grows by, in block mode.', whole(0)),
  'draft.blocks.maxChars': about('The most that a draft grows by, in block mode.', whole(1)),
  'draft.blocks.breakPreference': about('Where a draft stops growing, in block mode.', word(BREAK_PREFERENCES)),
};

export type SettingName = keyof typeof SETTINGS;
export type ValueOf<Name extends SettingName> = (typeof SETTINGS)[Name] extends Kind<infer T> ? T : never;

/** Pairs of which the first may not pass the second. */
export const RANGES = [
  ['blocks.minChars', 'blocks.maxChars'],
  ['coalesce.minChars', 'coalesce.maxChars'],
  ['draft.blocks.minChars', 'draft.blocks.maxChars'],
  ['humanDelay.minMs', 'humanDelay.maxMs'],
] as const;
