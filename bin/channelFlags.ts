import { defineChannel, markdown, planReply } from '../index.js';
import type { ChunkOptions, Config, Plan, Target } from '../index.js';
import { CHATS, MAX_PART_LENGTH } from '../lib/model/index.js';
import { builtIn, channelsIn, hasAccount, keyOf, listed, OTHER_IDS } from './channels.js';
import { UsageError } from './command.js';
import { oneOf, wholeNumber } from './flags.js';
import { readConfig } from './readText.js';

const TEXT = { type: 'string' } as const;
export const TARGET_FLAGS = { channel: TEXT, chat: TEXT, account: TEXT };
export const CHANNEL_FLAGS = { ...TARGET_FLAGS, config: TEXT, limit: TEXT };

type Flags = { readonly [Name in keyof typeof CHANNEL_FLAGS]?: string | undefined };

export const TARGET_HELP = `  --chat <kind>    private (default) or group
  --account <id>   the account whose overrides in the configuration apply`;

export const CHANNEL_HELP = `  --channel <id>   ${markdown.id} (default), or one of
${listed(OTHER_IDS)}
  --config <file>  take the settings from an OpenClaw configuration; other
                   flags win over it
${TARGET_HELP}
  --limit <size>   the size of the longest message (default: the channel's)`;

/** The chat that the flags ask for. A channel that only the configuration knows is taken to be like `markdown`. */
export function readTarget(flags: Flags, config: Config | undefined): Target {
  const id = oneOf('channel', flags.channel, [
    markdown.id,
    ...OTHER_IDS,
    ...channelsIn(config).filter((named) => !builtIn(named)),
  ]);
  const { account } = flags;
  if (account !== undefined) {
    if (!config) throw new UsageError('--account needs --config.');
    if (!hasAccount(config, id, account)) throw new UsageError(`channels.${keyOf(id)}.accounts has no "${account}".`);
  }
  return {
    channel: builtIn(id) ?? defineChannel({ ...markdown, id }),
    chat: oneOf('chat', flags.chat, CHATS),
    account,
  };
}

/** The chat that the flags ask for, its limits, and its plan if there is a configuration. */
export async function readChat(flags: Flags): Promise<{ target: Target; chunk: ChunkOptions; plan: Plan | undefined }> {
  const config = flags.config === undefined ? undefined : await readConfig(flags.config);
  const target = readTarget({ ...flags, channel: flags.channel ?? (config && onlyChannel(config)) }, config);
  const plan = config && planReply(config, target);
  const limit = wholeNumber('limit', flags.limit, 1, Math.min(target.channel.platformLimit, MAX_PART_LENGTH));
  return { target, plan, chunk: { ...plan?.chunk, textChunkLimit: limit ?? plan?.chunk.textChunkLimit } };
}

function onlyChannel(config: Config): string {
  const [only, ...others] = channelsIn(config);
  if (only !== undefined && others.length === 0) return only;
  throw new UsageError('--config needs --channel, unless the configuration names exactly one channel.');
}
