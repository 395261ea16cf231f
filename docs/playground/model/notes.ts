// Why a reply went as it did. The library's advice names options and keys, so the page words its own, about its fields.
import type { Note } from 'rxjs-reply';
import { aboutCuts } from './cutNotes.js';
import type { Marble } from './marble.js';
import type { Run } from './run.js';
import { titleOf } from './settings.js';
import { noteIf, seconds } from './wording.js';
import type { PageNote } from './wording.js';

const ofKind = (marbles: readonly Marble[], kind: Marble['kind']): Marble[] =>
  marbles.filter((marble) => marble.kind === kind);
const outOf = ({ rows }: Run, operator: string): readonly Marble[] =>
  rows.find(({ name }) => name === operator)?.marbles ?? [];

export const notesOf = (run: Run): PageNote[] =>
  [aboutEnding, aboutFilters, aboutMode, aboutCuts, aboutBlocks, aboutAgent, aboutCalls].flatMap((about) => about(run));

function aboutEnding({ settings: { stopAt }, receipts, removed, hasNoAnswer, views }: Run): PageNote[] {
  const isSilent = receipts.length === 0;
  const whySilent =
    stopAt !== undefined
      ? `Stop ended the model at ${seconds(stopAt)} s, before it had written any of its answer.`
      : hasNoAnswer
        ? 'The Reply holds only reasoning, which never reaches a chat. The bot gets an error that says so.'
        : removed.has('dropSilentReply')
          ? 'The Reply is NO_REPLY, which is how a model says that it has nothing to add.'
          : 'The Reply has nothing that a reader could see.';
  return [
    ...noteIf(isSilent, 'Nothing sent', whySilent),
    ...noteIf(
      !isSilent && stopAt !== undefined,
      'Stopped',
      `Stop ended the model at ${seconds(stopAt ?? 0)} s. What it had written by then was sent, with no pauses.`,
    ),
    ...noteIf(
      views.at(-1)?.view.draft !== undefined,
      'The draft lapses',
      'No message took its place, and a bot cannot remove one. Telegram takes it away within 30 seconds, and the page shows the chat after that.',
    ),
  ];
}

/** A title, and what each filter removes, by its name. */
const REMOVALS: Readonly<Record<string, readonly [string, string]>> = {
  hideReasoning: ['Reasoning removed', 'reasoning, which the model wrote for itself'],
  dropControlTokens: ['Control tokens removed', 'control tokens or tool calls that leaked into the text'],
  stopLoops: ['Loop stopped', 'repeats. The model was stopped, and its text ends with […]'],
  dropSilentReply: ['NO_REPLY removed', 'the word by which a model declines to answer'],
};

const aboutFilters = ({ removed }: Run): PageNote[] =>
  [...removed].map(([filter, chars]) => {
    const [title, what] = REMOVALS[filter] ?? ['Removed', `text, which ${filter} took out`];
    return { title, message: `The reader does not see ${chars} characters of ${what}.` };
  });

function aboutMode(run: Run): PageNote[] {
  const { settings, plan } = run;
  const advises = (wanted: Note['code']): boolean => plan.notes.some(({ code }) => code === wanted);
  const isProgress = plan.mode === 'draft' && settings.mode === 'progress';
  return [
    ...noteIf(
      advises('no-preview'),
      'No draft',
      `${titleOf(settings.platform)} cannot show a message growing, so all comes at the end. For text sooner, set Mode to Blocks.`,
    ),
    ...noteIf(
      isProgress && settings.stopAt === undefined && ofKind(outOf(run, 'toDraftUpdates'), 'status').length === 0,
      'No status',
      'A status shows while a model reasons or runs tools, and this one spends no time on either. Tick “Tools”, or set Sample to “Reasoning first”.',
    ),
    ...noteIf(
      advises('group-flood'),
      'Many small messages',
      'Blocks this short crowd a group. Raise Shortest block or Shortest merge.',
    ),
  ];
}

function aboutBlocks(run: Run): PageNote[] {
  const { mode, blocks: sizes, coalesce } = run.plan;
  if (mode !== 'blocks' || run.receipts.length === 0) return [];
  const [blocks, merges] = [outOf(run, 'bufferBlocks'), outOf(run, 'coalesceBlocks')];
  const long = blocks.findIndex(({ text }) => text.length > sizes.maxChars);
  // A block over its size may still have been cut, by one of the channel's limits.
  const isCutFurther = run.receipts.some(
    ({ message: { cut } }) => cut && cut.by !== 'minChars' && cut.by !== 'maxChars',
  );
  const overdue = merges.findIndex(({ at }, index) => {
    const oldest = blocks.find((block) => block.at >= (merges[index - 1]?.at ?? 0));
    return oldest !== undefined && at - oldest.at === coalesce.maxWaitMs;
  });
  return [
    ...noteIf(
      blocks.length === 1 && run.settings.stopAt === undefined,
      'One block',
      `The text has no paragraph break after its first ${sizes.minChars} characters. For earlier blocks, lower Shortest block.`,
    ),
    ...noteIf(
      long !== -1 && !isCutFurther,
      'Kept whole',
      `Block ${long + 1} is over Longest block (${sizes.maxChars}), since code or a table that fits a message is not cut.`,
    ),
    ...noteIf(
      overdue !== -1,
      'Waited long enough',
      `Merge ${overdue + 1} left after ${seconds(coalesce.maxWaitMs)} s, the longest that text is held. For it to leave sooner, lower Shortest merge or Merge idle.`,
    ),
    ...noteIf(
      blocks.length > 1 && merges.length === 1,
      'All merged',
      `The ${blocks.length} blocks became one. To keep them apart, lower Shortest merge and Merge idle.`,
    ),
  ];
}

function aboutAgent({ settings: { agent, approval, answer, platform, chat }, views }: Run): PageNote[] {
  const messages = views.at(-1)?.view.messages ?? [];
  return [
    ...noteIf(
      approval && !answer && messages.some(({ buttons }) => buttons),
      'Paused',
      'The agent waits for approval. Press Yes or No in the chat to resume it.',
    ),
    ...noteIf(
      answer !== undefined,
      'Resumed',
      'The bot answered the press with a second reply, which replaces the question where the platform allows. Rewind to answer again.',
    ),
    ...noteIf(
      agent && !approval && platform === 'whatsapp' && chat === 'private',
      'No link button',
      'WhatsApp takes up to three buttons that answer, or one link alone. So here the agent leaves its link out.',
    ),
    ...noteIf(
      messages.some(({ text }) => agent && text.includes('tea,celsius,minutes')),
      'File sent as code',
      `${titleOf(platform)} takes no such file from a bot, so its text goes in a message.`,
    ),
  ];
}

/** One note for each code, however often it came. */
function aboutCalls({ told }: Run): PageNote[] {
  return [...new Set(told.map(({ code }) => code))].map((code) => {
    const [first, ...more] = told.filter((note) => note.code === code);
    const title = code.replaceAll('-', ' ').replace(/^./, (letter) => letter.toUpperCase());
    const message = (first?.message ?? '').replace(/\.?$/, '.');
    return { title: more.length > 0 ? `${title}, ${more.length + 1} times` : title, message };
  });
}
