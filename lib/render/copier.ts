import type { Entity } from '../model/index.js';

/** What has been written so far. */
interface Written {
  text: string;
  readonly entities: Entity[];
}

/** Writes the part at an index, given what writing the one before it returned. */
type WritePart<S> = (index: number, state: S | undefined) => S | undefined;

/** The state of a page between two parts. */
interface Checkpoint {
  readonly textLength: number;
  readonly entityCount: number;
  readonly state: unknown;
}

/** Blocks or rows that were written one after another, with a checkpoint before each and after the last. */
interface Series {
  readonly parts: readonly object[];
  readonly inputs: readonly unknown[];
  readonly checkpoints: Checkpoint[];
}

/** Drafts and trial cuts differ only near their ends, so a page copies from the one before it what the two share. */
export class Copier {
  /** The last series at each depth. Only the last is likely to have grown by the next page. */
  private readonly series: (Series | undefined)[] = [];
  private depth = 0;

  constructor(
    private readonly page: Written,
    private earlier: Copier | undefined,
  ) {}

  /** Writes parts in turn. `inputs` are all that they depend on, besides themselves and the parts before them. */
  writeEach<S>(parts: readonly object[], inputs: readonly unknown[], write: WritePart<S>): void {
    const checkpoints = this.copyShared(parts, inputs);
    this.series[this.depth] = { parts, inputs, checkpoints };
    let state = checkpoints.at(-1)?.state as S | undefined;
    this.depth += 1;
    for (let index = checkpoints.length - 1; index < parts.length; index += 1) {
      state = write(index, state);
      checkpoints.push(this.checkpoint(state));
    }
    this.depth -= 1;
    // Or each page would keep all those before it alive.
    if (this.depth === 0) this.earlier = undefined;
  }

  /** Copies the first parts, if the earlier page had them in the same place, and returns their checkpoints. */
  private copyShared(parts: readonly object[], inputs: readonly unknown[]): Checkpoint[] {
    const { page, earlier } = this;
    const here = this.checkpoint(undefined);
    const series = earlier?.series[this.depth];
    const start = series?.checkpoints[0];
    if (!earlier || !series || start?.textLength !== here.textLength || start.entityCount !== here.entityCount)
      return [here];
    if (inputs.some((value, index) => value !== series.inputs[index])) return [here];

    let shared = 0;
    while (shared < parts.length && parts[shared] === series.parts[shared]) shared += 1;
    // The earlier page has no more use for them.
    const { checkpoints } = series;
    earlier.series[this.depth] = undefined;
    while (checkpoints.length > shared + 1) checkpoints.pop();
    const end = checkpoints.at(-1) as Checkpoint;
    page.text += earlier.page.text.slice(start.textLength, end.textLength);
    for (let index = start.entityCount; index < end.entityCount; index += 1)
      page.entities.push(earlier.page.entities[index] as Entity);
    return checkpoints;
  }

  private checkpoint(state: unknown): Checkpoint {
    return { textLength: this.page.text.length, entityCount: this.page.entities.length, state };
  }
}
