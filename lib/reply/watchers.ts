// What `streamReply` puts around its stages, for one subscription. They only watch, to tell the bot what happened.
import { pipe, tap } from 'rxjs';
import { endsLoop, RESET_TOO_LATE } from '../model/index.js';
import type { Block, Message, Note, ReplyEvent, Reset } from '../model/index.js';
import { observe } from '../support/inspectable.js';
import type { ReplyListeners } from '../support/replyListeners.js';
import { countVisible } from '../support/text.js';
import { blockNotes, type ConfigKeys } from './blockNotes.js';
import type { AnyOperator, InnerStage } from './stage.js';

type OnNote = (note: Note) => void;
type OnEvent = NonNullable<ReplyListeners['onEvent']>;

export const watcher = (operator: AnyOperator): InnerStage => ({ name: 'watcher', operator });

/** The same stage inside another operator. */
function wrapped(stage: InnerStage, wrap: (operator: AnyOperator) => AnyOperator): InnerStage {
  const { operator, behind, around } = stage;
  return {
    ...stage,
    operator: wrap(operator),
    ...(behind && { behind: (gate) => wrap(behind(gate)) }),
    ...(around && { around: (enclose, gate) => wrap(around(enclose, gate)) }),
  };
}

/** Makes a stage tell of an error that began in it, as against one that only passed through. */
export const blaming = (stage: InnerStage, blame: (error: unknown) => void): InnerStage =>
  wrapped(stage, (operator) => {
    const passing = new Set<unknown>();
    return pipe(
      tap({ error: (error: unknown) => passing.add(error) }),
      operator,
      tap({ error: (error: unknown) => passing.has(error) || blame(error) }),
    );
  });

/** Tells of what each `message_end` says that the named filters removed. */
export const reportFiltered = (onEvent: OnEvent): InnerStage =>
  watcher(
    observe((event: ReplyEvent) => {
      if (event.type !== 'message_end') return;
      for (const report of event.filtered ?? []) onEvent({ type: 'filtered', ...report });
    }),
  );

/** Tells of a loop straight after `stopLoops`, since a user's `filter` may change the event that says so. */
export const notingLoops = (stages: readonly InnerStage[], onLoop: () => void): InnerStage[] =>
  stages.flatMap((stage) =>
    stage.name === 'stopLoops' ? [stage, watcher(observe((event: ReplyEvent) => endsLoop(event) && onLoop()))] : stage,
  );

/** Makes a user's stage tell, at its end, by how much the text shrank in it. White space is not counted. */
export function reportShrinking(stage: InnerStage, onEvent: OnEvent): InnerStage {
  const [before, after] = [new CharCount(), new CharCount()];
  const tell = (): void => {
    const chars = before.all - after.all;
    if (chars > 0) onEvent({ type: 'filtered', by: stage.name === 'filter' ? 'filter' : 'transform', chars });
  };
  const counting = (operator: AnyOperator): AnyOperator => pipe(tap(before.add), operator);
  const telling = (operator: AnyOperator): AnyOperator => pipe(operator, tap({ next: after.add, complete: tell }));
  const { around } = stage;
  return {
    ...wrapped(stage, (operator) => telling(counting(operator))),
    // Further out, text is heard late, and never if the user's operator ends the reply first.
    ...(around && { around: (enclose, gate) => telling(around((own) => enclose(counting(own)), gate)) }),
  };
}

class CharCount {
  all = 0;
  private inOpenPart = 0;

  readonly add = (event: ReplyEvent): void => {
    if (event.type === 'text_delta') {
      const chars = countVisible(event.text);
      this.all += chars;
      this.inOpenPart += chars;
    }
    // What a named filter has removed still counts, so that it is not reported twice.
    if (event.type === 'message_end') for (const { chars } of event.filtered ?? []) this.all += chars;
    // Void text does not, or a stage that was still holding it would seem to have removed it.
    if (event.type === 'text_reset') this.all -= this.inOpenPart;
    if (event.type === 'text_reset' || event.type === 'text_end') this.inOpenPart = 0;
  };
}

/** Counts what passes the stages of `blocks` mode, to say at the end why blocks did not come bit by bit. */
export function explainingBlocks(
  stages: readonly InnerStage[],
  minChars: number,
  keys: ConfigKeys | undefined,
  onNote: OnNote,
): InnerStage[] {
  const tally = { tokens: 0, bufferBlocks: 0, coalesceBlocks: 0 };
  const count = (name: keyof typeof tally): InnerStage =>
    watcher(tap(({ voids, buttons }: Block) => (tally[name] += voids === undefined && !buttons ? 1 : 0)));
  return [
    watcher(observe(({ type }: ReplyEvent) => (tally.tokens += type === 'text_delta' ? 1 : 0))),
    ...stages.flatMap((stage) =>
      stage.name === 'bufferBlocks' || stage.name === 'coalesceBlocks' ? [stage, count(stage.name)] : stage,
    ),
    watcher(tap({ complete: () => blockNotes(tally, minChars, keys).forEach(onNote) })),
  ];
}

/** Gives a note for each text part that is both reset and sent, in either order. */
export function notingLateResets(stages: readonly InnerStage[], onNote: OnNote): InnerStage[] {
  const [reset, sent] = [new Set<number>(), new Set<number>()];
  const record = (part: number, set: Set<number>, other: Set<number>): void => {
    if (!set.has(part) && other.has(part)) onNote(RESET_TOO_LATE);
    set.add(part);
  };
  const takeResets = tap((value: Message | Reset) => value.type === 'reset' && record(value.voids, reset, sent));
  const takeMessages = tap((value: Message | Reset) => {
    if (value.type === 'message') value.origin?.openParts?.forEach((part) => record(part, sent, reset));
  });
  return [
    ...stages.flatMap((stage) => (stage.name === 'chunkForChannel' ? [stage, watcher(takeResets)] : stage)),
    watcher(takeMessages),
  ];
}
