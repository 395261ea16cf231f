import { chunkText } from '../../index.js';
import { MAX_PART_LENGTH } from '../../lib/model/index.js';
import { CHANNEL_FLAGS, CHANNEL_HELP, readChat } from '../channelFlags.js';
import type { Command, Io } from '../command.js';
import { readArgs } from '../flags.js';
import { changesOnly, printNotes } from '../notes.js';
import { readMarkdown } from '../readText.js';
import { openScreen } from '../screen.js';
import { jsonView } from '../view/jsonView.js';
import { textView } from '../view/textView.js';

const HELP = `Usage: rxjs-reply split [file] [options]

Shows the messages that a channel is sent for a Markdown file, or for standard
input.

Options:
${CHANNEL_HELP}
  --json           print each message as a line of JSON, with its size, type,
                   text and any entities
  -h, --help       show this help
`;

const FLAGS = { ...CHANNEL_FLAGS, json: { type: 'boolean' } } as const;

async function run(args: string[], io: Io): Promise<void> {
  const { file, flags } = readArgs(args, FLAGS);
  const {
    target: { channel },
    chunk,
    plan,
  } = await readChat(flags);
  const text = await readMarkdown(file, io.stdin);
  if (text.length > MAX_PART_LENGTH)
    throw new Error('The text is longer than 1,000,000 characters. Split it in parts.');

  printNotes(changesOnly(plan?.notes ?? []), io);
  const view = flags.json ? jsonView(io.stdout) : textView(openScreen(io, { live: false }), channel.unit);
  for (const message of chunkText(text, channel, chunk)) {
    view.show({ size: channel.measure(message), ...message });
  }
  view.end?.();
}

export const split: Command = { summary: "Show a text as a channel's messages", help: HELP, run };
