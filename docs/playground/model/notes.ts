// Why a reply went as it did. The library's advice names options and keys, so the page words its own, about its fields.
import { chunkText } from 'rxjs-reply';
import type { ChunkOptions, Note, Plan } from 'rxjs-reply';
import type { Marble, Row } from './marble.js';
import { PLATFORMS, titleOf } from './settings.js';
import type { FormSettings } from './settings.js';

export interface PageNote {
  readonly title: string;
  readonly message: string;
}

interface Run {
  readonly settings: FormSettings;
  readonly plan: Plan;
  readonly rows: readonly Row[];
  /** What the operators told `onNote`. */
  readonly told: readonly Note[];
}

export const seconds = (ms: number): string => (ms / 1000).toFixed(1);

const noteIf = (holds: boolean, title: string, message: string): PageNote[] => (holds ? [{ title, message }] : []);
const ofKind = (marbles: readonly Marble[], kind: Marble['kind']): Marble[] =>
  marbles.filter((marble) => marble.kind === kind);
const outOf = ({ rows }: Run, operator: string): readonly Marble[] =>
  rows.find(({ name }) => name === operator)?.marbles ?? [];
const into = ({ rows }: Run, operator: string): readonly Marble[] =>
  rows[rows.findIndex(({ name }) => name === operator) - 1]?.marbles ?? [];
const written = (marbles: readonly Marble[]): string =>
  ofKind(marbles, 'token')
    .map(({ text }) => text)
    .join('');

export const notesOf = (run: Run): PageNote[] =>
  [aboutSilence, aboutMode, aboutBlocks, aboutLimits, aboutCalls].flatMap((about) => about(run));

function aboutSilence(run: Run): PageNote[] {
  const { stopAt } = run.settings;
  if (stopAt !== undefined) {
    const message = `Stop ended the model at ${seconds(stopAt)} s. What it had written still left, with no pauses.`;
    return [{ title: 'Stopped', message }];
  }
  if (outOf(run, 'deliver').length > 0) return [];
  const message =
    written(into(run, 'dropSilentReply')).trim() === ''
      ? 'The Reply holds no answer, only reasoning or control tokens, which never reach a chat.'
      : written(outOf(run, 'dropSilentReply')).trim() === ''
        ? 'The Reply is NO_REPLY, which is how a model says that it has nothing to add.'
        : 'The Reply has nothing that a reader could see.';
  return [{ title: 'Nothing sent', message }];
}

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
      isProgress && ofKind(outOf(run, 'toDraftUpdates'), 'status').length === 0,
      'No status',
      'A status shows while a model reasons or runs tools, and this one spends no time on either. Tick “With tools”, or set Sample to “Reasoning first”.',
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
  if (mode !== 'blocks') return [];
  const [blocks, merges] = [outOf(run, 'bufferBlocks'), outOf(run, 'coalesceBlocks')];
  const long = blocks.findIndex(({ text }) => text.length > sizes.maxChars);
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
      long !== -1,
      'Kept whole',
      `Block ${long + 1} is over Longest block (${sizes.maxChars}), since code and tables are cut only at the Message limit.`,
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

/** Cuts the same text with a limit and without it, to learn whether that limit made a cut. */
function aboutLimits(run: Run): PageNote[] {
  const { mode, chunk } = run.plan;
  const texts =
    mode === 'draft' ? [written(into(run, 'toDraftUpdates'))] : into(run, 'chunkForChannel').map(({ text }) => text);
  const count = (options: ChunkOptions): number =>
    texts.flatMap((text) => chunkText(text, PLATFORMS[run.settings.platform], options)).length;
  const byLength = count({ ...chunk, maxLinesPerMessage: Infinity });
  return [
    ...noteIf(
      byLength > texts.length,
      'Split by length',
      `Text was cut to fit the Message limit (${chunk.textChunkLimit}).`,
    ),
    ...noteIf(
      count(chunk) > byLength,
      'Split by lines',
      `Text was cut to fit the Line limit (${chunk.maxLinesPerMessage}). Raise it, or type “none”.`,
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
