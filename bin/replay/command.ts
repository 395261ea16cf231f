import { asyncScheduler, VirtualTimeScheduler } from 'rxjs';
import { streamReply } from '../../index.js';
import { REPLY_MODES } from '../../lib/fitReply.js';
import { streamTokens } from '../../lib/testing/streamTokens.js';
import { CHANNEL_FLAGS, CHANNEL_HELP, readChannel } from '../channelFlags.js';
import type { Command, Io } from '../command.js';
import { oneOf, readArgs, wholeNumber } from '../flags.js';
import { readMarkdown } from '../readMarkdown.js';
import { openScreen } from '../screen.js';
import { jsonView } from '../view/jsonView.js';
import { textView } from '../view/textView.js';

const HELP = `Usage: rxjs-reply replay [file] [options]

Streams a Markdown file, or standard input, as a model would write it, and
shows the chat messages as they would arrive.

Options:
${CHANNEL_HELP}
  --mode <mode>    draft   one message grows in place (default, where it can)
                   blocks  finished passages go out while the model writes
                   final   nothing goes out until the model is done
  --speed <n>      tokens a second, each of 4 characters (default 60)
  --throttle <ms>  the least time between two drafts (default 1000)
  --instant        do not wait: work out the times on a virtual clock
  --json           print each draft and message as a line of JSON, with its
                   atMs, size, type, text and any entities
  -h, --help       show this help

Drafts are drawn only on a terminal, and not with --instant. Set NO_COLOR to
turn colour off.
`;

const FLAGS = {
  ...CHANNEL_FLAGS,
  mode: { type: 'string' },
  speed: { type: 'string' },
  throttle: { type: 'string' },
  instant: { type: 'boolean' },
  json: { type: 'boolean' },
} as const;

async function run(args: string[], io: Io): Promise<void> {
  const { file, flags } = readArgs(args, FLAGS);
  const { channel, textChunkLimit } = readChannel(flags);
  const mode = flags.mode === undefined ? undefined : oneOf('mode', flags.mode, REPLY_MODES);
  const tokensPerSecond = wholeNumber('speed', flags.speed, 1, 1_000_000);
  const throttleMs = wholeNumber('throttle', flags.throttle, 0, 60_000);
  const text = await readMarkdown(file, io.stdin);

  const view = flags.json ? jsonView(io.stdout) : textView(openScreen(io, { live: !flags.instant }));
  const scheduler = flags.instant ? new VirtualTimeScheduler() : asyncScheduler;
  // Every pause is the average one, so that two replays can be compared.
  const humanDelay = mode === 'blocks' ? { random: () => 0.5 } : undefined;
  const start = scheduler.now();
  const shown = streamTokens(text, { tokensPerSecond }, scheduler)
    .pipe(streamReply(channel, { mode, chunk: { textChunkLimit }, draft: { throttleMs }, humanDelay }, scheduler))
    .forEach((update) => view.show({ atMs: scheduler.now() - start, size: channel.measure(update), ...update }));
  if (scheduler instanceof VirtualTimeScheduler) scheduler.flush();
  await shown;
  view.end?.();
}

export const replay: Command = { summary: 'Show a reply arriving as chat messages', help: HELP, run };
