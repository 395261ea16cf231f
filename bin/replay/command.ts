import { asyncScheduler, VirtualTimeScheduler } from 'rxjs';
import { markdown } from '../../index.js';
import { MAX_PART_LENGTH } from '../../lib/readReply.js';
import { streamTokens } from '../../lib/testing/streamTokens.js';
import type { Command, Io } from '../command.js';
import { oneOf, readArgs, wholeNumber } from '../flags.js';
import { readMarkdown } from '../readMarkdown.js';
import { openScreen } from '../screen.js';
import { jsonView } from './jsonView.js';
import { MODES, pipeline } from './pipeline.js';
import { textView } from './textView.js';

const HELP = `Usage: rxjs-reply replay [file] [options]

Streams a Markdown file, or standard input, as a model would write it, and
shows the chat messages as they would arrive.

Options:
  --mode <mode>    draft   one message grows in place (default)
                   blocks  finished passages go out while the model writes
                   final   nothing goes out until the model is done
  --limit <chars>  the size of the longest message (default ${markdown.textChunkLimit})
  --speed <n>      tokens a second, each of 4 characters (default 60)
  --throttle <ms>  the least time between two drafts (default 1000)
  --instant        do not wait: work out the times on a virtual clock
  --json           print each draft and message as a line of JSON, with its
                   atMs, size, type and text
  -h, --help       show this help

Drafts are drawn only on a terminal, and not with --instant. Set NO_COLOR to
turn colour off.
`;

const FLAGS = {
  mode: { type: 'string' },
  limit: { type: 'string' },
  speed: { type: 'string' },
  throttle: { type: 'string' },
  instant: { type: 'boolean' },
  json: { type: 'boolean' },
} as const;

async function run(args: string[], io: Io): Promise<void> {
  const { file, flags } = readArgs(args, FLAGS);
  const channel = markdown;
  const mode = oneOf('mode', flags.mode, MODES);
  const textChunkLimit = wholeNumber('limit', flags.limit, 1, MAX_PART_LENGTH) ?? channel.textChunkLimit;
  const tokensPerSecond = wholeNumber('speed', flags.speed, 1, 1_000_000);
  const throttleMs = wholeNumber('throttle', flags.throttle, 0, 60_000);
  const text = await readMarkdown(file, io.stdin);

  const view = flags.json ? jsonView(io.stdout) : textView(openScreen(io, { live: !flags.instant }));
  const scheduler = flags.instant ? new VirtualTimeScheduler() : asyncScheduler;
  const start = scheduler.now();
  const shown = streamTokens(text, { tokensPerSecond }, scheduler)
    .pipe(pipeline({ channel, mode, textChunkLimit, throttleMs }, scheduler))
    .forEach((update) => view.show({ atMs: scheduler.now() - start, size: channel.measure(update), ...update }));
  if (scheduler instanceof VirtualTimeScheduler) scheduler.flush();
  await shown;
  view.end?.();
}

export const replay: Command = { summary: 'Show a reply arriving as chat messages', help: HELP, run };
