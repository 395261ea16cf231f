import { toContent, type Content, type Transport, type Update } from '../model/index.js';

/**
 * Adds the transport's mention to a reply's first text message and to its previews. It is added only to the content of
 * a call, so receipts and `seen` never hold it.
 */
export class Mention {
  private due: Transport['mention'];

  constructor(private readonly mention: Transport['mention']) {
    this.due = mention;
  }

  get isDue(): boolean {
    return this.due !== undefined;
  }

  /** A text message has arrived with it. */
  markSent(): void {
    this.due = undefined;
  }

  /** That message is being taken back. */
  markRemoved(): void {
    this.due = this.mention;
  }

  /** What the platform is sent for an update. A status never mentions anyone. */
  contentOf(update: Update): Content {
    const content = toContent(update);
    if (!this.due || (update.type === 'draft' && update.status)) return content;
    return { ...content, ...this.due.add(content) };
  }
}
