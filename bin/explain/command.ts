import { planReply, type Config, type Target } from '../../index.js';
import { readTarget, TARGET_FLAGS, TARGET_HELP } from '../channelFlags.js';
import { channelsIn, hasAccount, listed, PLATFORMS } from '../channels.js';
import { UsageError, type Command, type Io } from '../command.js';
import { readArgs } from '../flags.js';
import { play, readSpeed, SPEED_HELP } from '../play.js';
import { readConfig, readMarkdown } from '../readText.js';
import { openScreen } from '../screen.js';
import { describePlan } from './describePlan.js';

const HELP = `Usage: rxjs-reply explain <config> [options]

Shows what an OpenClaw configuration does on each channel: the mode, the
operators, the settings with the key that set each, and why nothing streams.

Options:
  --channel <id>   only this channel; by default those that the file names, or
${listed(PLATFORMS.map(({ id }) => id))}
${TARGET_HELP}
  --reply <file>   also stream this Markdown file, or - for standard input, on
                   a virtual clock, and say if its blocks left as one
${SPEED_HELP}
  -h, --help       show this help
`;

const FLAGS = { ...TARGET_FLAGS, reply: { type: 'string' }, speed: { type: 'string' } } as const;

async function run(args: string[], io: Io): Promise<void> {
  const { file, flags } = readArgs(args, FLAGS);
  if (file === undefined) throw new UsageError('Name a configuration file. Try --help.');
  const pace = { tokensPerSecond: readSpeed(flags.speed), instant: true };
  const config = await readConfig(file);
  const ids = flags.channel === undefined ? channelsToExplain(config, flags.account) : [flags.channel];
  const targets = ids.map((channel) => readTarget({ ...flags, channel }, config));
  const reply = flags.reply === undefined ? undefined : await readMarkdown(flags.reply, io.stdin);
  const screen = openScreen(io, { live: false });

  const explainOne = async (target: Target): Promise<string[]> => {
    const plan = planReply(config, target);
    if (reply === undefined) return describePlan(target, plan, screen);
    const sample = { message: 0, draft: 0 };
    const notes = await play([reply], target, plan, pace, ({ type }) => (sample[type] += 1));
    return describePlan(target, { ...plan, notes: [...notes, ...plan.notes] }, screen, sample);
  };
  for (const target of targets) screen.print(await explainOne(target));
}

function channelsToExplain(config: Config, account: string | undefined): string[] {
  const named = channelsIn(config).filter((id) => account === undefined || hasAccount(config, id, account));
  if (named.length > 0) return named.sort();
  if (account !== undefined) throw new UsageError(`No channel in the configuration has the account "${account}".`);
  return PLATFORMS.map(({ id }) => id);
}

export const explain: Command = { summary: 'Say what a configuration does, and why', help: HELP, run };
