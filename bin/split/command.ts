import { chunkText } from '../../index.js';
import { MAX_PART_LENGTH } from '../../lib/model/index.js';
import { CHANNEL_FLAGS, CHANNEL_HELP, readChat } from '../channelFlags.js';
import type { Command, Io } from '../command.js';
import { readArgs } from '../flags.js';
import { changesOnly, lossesOnly, printNotes } from '../notes.js';
import { play } from '../play.js';
import { readEvents } from '../readEvents.js';
import { readMarkdown } from '../readText.js';
import { approval, readButton, REPLY_FLAGS, REPLY_HELP } from '../replyFlags.js';
import { openScreen } from '../screen.js';
import { jsonView } from '../view/jsonView.js';
import { textView } from '../view/textView.js';

const HELP = `Usage: rxjs-reply split [file] [options]

Shows the messages that a channel is sent for a Markdown file, or for standard
input.

Options:
${CHANNEL_HELP}
${REPLY_HELP}
  --json           print each message as a line of JSON, with its size, type,
                   text, any entities and why it was cut
  -h, --help       show this help
`;

const FLAGS = { ...CHANNEL_FLAGS, ...REPLY_FLAGS, json: { type: 'boolean' } } as const;

async function run(args: string[], io: Io): Promise<void> {
  const { file, flags } = readArgs(args, FLAGS);
  const { target, chunk, plan } = await readChat(flags);
  const { channel } = target;
  const buttons = (flags.button ?? []).map(readButton);
  const text = await readMarkdown(file, io.stdin);
  // `chunkText` knows only text.
  const isOnlyText = !flags.events && !/\]\(data:image\//i.test(text);
  if (isOnlyText && text.length > MAX_PART_LENGTH)
    throw new Error('The text is longer than 1,000,000 characters. Split it in parts.');

  printNotes(changesOnly(plan?.notes ?? []), io);
  const view = flags.json ? jsonView(io.stdout) : textView(openScreen(io, { live: false }), channel.unit);
  if (isOnlyText) {
    for (const message of chunkText(text, channel, chunk)) view.show({ size: channel.measure(message), ...message });
  } else {
    const reply = flags.events ? readEvents(text) : [text];
    const atOnce = { tokensPerSecond: Infinity, instant: true };
    const notes = await play(
      reply,
      target,
      { mode: 'final', chunk, ...(flags.events && { approval }) },
      atOnce,
      (message) => view.show({ ...message, atMs: undefined }),
    );
    printNotes(lossesOnly(notes), io);
  }
  view.end(buttons);
}

export const split: Command = { summary: "Show a text as a channel's messages", help: HELP, run };
