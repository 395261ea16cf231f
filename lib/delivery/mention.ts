import { toContent } from '../model/index.js';
import type { Origin, Origins, Transport, Update } from '../model/index.js';

/** Puts the transport's mention into a reply's first text message and its previews. It is no part of their Markdown. */
export class Mention implements Origins {
  private readonly originals = new WeakMap<Update, Update>();
  private readonly copies = new WeakMap<Update, Update>();

  constructor(
    private due: Transport['mention'],
    private readonly origins: Origins,
  ) {}

  get isDue(): boolean {
    return this.due !== undefined;
  }

  /** A text message has arrived with it. */
  spend(): void {
    this.due = undefined;
  }

  addTo<U extends Update>(update: U): U {
    if (!this.due || (update.type === 'draft' && update.status)) return update;
    const copy = this.copies.get(update) ?? { ...update, ...this.due.add(toContent(update)) };
    this.copies.set(update, copy);
    this.originals.set(copy, update);
    return copy as U;
  }

  without<U extends Update>(update: U): U {
    return (this.originals.get(update) ?? update) as U;
  }

  originOf(update: Update): Origin {
    const original = this.without(update);
    const origin = this.origins.originOf(original);
    if (original === update) return origin;
    return {
      ...origin,
      plain: () => {
        const plain = origin.plain();
        const { entities: _entities, ...copy } = this.addTo(plain);
        this.originals.set(copy, plain);
        return copy;
      },
      settled: () => {
        const settled = origin.settled();
        const start = update.text.lastIndexOf(original.text);
        return settled === '' || start < 0 ? '' : update.text.slice(0, start) + settled;
      },
    };
  }

  markdownOf(updates: readonly Update[], endsSettled?: boolean): string {
    const originals = updates.map((update) => this.without(update));
    return this.origins.markdownOf(originals, endsSettled);
  }
}
