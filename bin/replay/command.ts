import { REPLY_MODES } from '../../lib/reply/fitReply.js';
import { CHANNEL_FLAGS, CHANNEL_HELP, readChat } from '../channelFlags.js';
import type { Command, Io } from '../command.js';
import { oneOf, readArgs, wholeNumber } from '../flags.js';
import { changesOnly, lossesOnly, printNotes } from '../notes.js';
import { play, readSpeed, SPEED_HELP } from '../play.js';
import { readEvents } from '../readEvents.js';
import { readMarkdown } from '../readText.js';
import { approval, readButton, REPLY_FLAGS, REPLY_HELP } from '../replyFlags.js';
import { openScreen } from '../screen.js';
import { jsonView } from '../view/jsonView.js';
import { textView } from '../view/textView.js';

const HELP = `Usage: rxjs-reply replay [file] [options]

Streams a Markdown file, or standard input, as a model would write it, and
shows the chat messages as they would arrive.

Options:
${CHANNEL_HELP}
${REPLY_HELP}
  --mode <mode>    draft   one message grows in place (default, where it can)
                   blocks  finished passages go out while the model writes
                   final   nothing goes out until the model is done
${SPEED_HELP}
  --throttle <ms>  the least time between two drafts (default 1000)
  --steps          show the tools among the events as a checklist
  --instant        do not wait: work out the times on a virtual clock
  --json           print each draft and message as a line of JSON, with its
                   atMs, size, type, text and any entities
  -h, --help       show this help

Drafts are drawn only on a terminal, and not with --instant. Set NO_COLOR to
turn colour off.
`;

const FLAGS = {
  ...CHANNEL_FLAGS,
  ...REPLY_FLAGS,
  mode: { type: 'string' },
  speed: { type: 'string' },
  throttle: { type: 'string' },
  steps: { type: 'boolean' },
  instant: { type: 'boolean' },
  json: { type: 'boolean' },
} as const;

async function run(args: string[], io: Io): Promise<void> {
  const { file, flags } = readArgs(args, FLAGS);
  const { target, chunk, plan } = await readChat(flags);
  const mode = flags.mode === undefined ? plan?.mode : oneOf('mode', flags.mode, REPLY_MODES);
  const tokensPerSecond = readSpeed(flags.speed);
  const throttleMs = wholeNumber('throttle', flags.throttle, 0, 60_000);
  const buttons = (flags.button ?? []).map(readButton);
  const text = await readMarkdown(file, io.stdin);

  const view = flags.json
    ? jsonView(io.stdout)
    : textView(openScreen(io, { live: !flags.instant }), target.channel.unit);
  const pauses = plan ? plan.humanDelay : {};
  // Every pause is the average one, so that two replays can be compared.
  const humanDelay = mode === 'blocks' && pauses ? { ...pauses, random: () => 0.5 } : undefined;
  const draft = { ...plan?.draft, throttleMs, ...(flags.steps && { status: 'steps' as const }) };
  const options = { ...plan, mode, chunk, draft, humanDelay, ...(flags.events && { approval }) };
  const reply = flags.events ? readEvents(text) : [text];
  const notes = await play(reply, target, options, { tokensPerSecond, instant: flags.instant }, (arrival) =>
    view.show(arrival),
  );
  view.end(buttons);
  if (plan) printNotes([...(mode === plan.mode ? plan.notes : changesOnly(plan.notes)), ...notes], io);
  else printNotes(lossesOnly(notes), io);
}

export const replay: Command = { summary: 'Show a reply arriving as chat messages', help: HELP, run };
