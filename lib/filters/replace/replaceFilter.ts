import type { ReplyEvent, Signal } from '../../model/index.js';
import type { Filter } from '../filterReply.js';
import { relabelData } from '../labels.js';
import { Replacer, type Rule } from './replacer.js';

type Kind = 'text_delta' | 'reasoning_delta';

/** Replaces in each text part, and in each stretch of reasoning, since a status can show that too. */
export class ReplaceFilter implements Filter {
  private readonly open: Record<Kind, Replacer | undefined> = { text_delta: undefined, reasoning_delta: undefined };
  private removedFromAnswer = 0;

  constructor(
    private readonly pass: (event: ReplyEvent) => void,
    private readonly rule: Rule,
  ) {}

  text(text: string): void {
    this.close('reasoning_delta', 'end');
    this.write('text_delta', text);
  }

  signal(event: Signal): void {
    if (event.type === 'reasoning_delta') return this.write(event.type, event.text);
    // Reasoning that nothing follows was most likely stopped, and no event says so.
    this.close('reasoning_delta', event.type === 'message_end' ? 'cutShort' : 'end');
    if (event.type === 'text_end') this.close('text_delta', 'end');
    this.pass(this.inEvent(event));
  }

  holds(): boolean {
    return this.open.text_delta?.holds() ?? false;
  }

  removed(): number {
    return this.removedFromAnswer;
  }

  reset(): void {
    this.open.text_delta = undefined;
    this.close('reasoning_delta', 'cutShort');
  }

  cutShort(): void {
    this.close('reasoning_delta', 'cutShort');
    this.close('text_delta', 'cutShort');
  }

  failed(): void {
    this.cutShort();
  }

  /** The words of other events reach the reader too: in a caption, a checklist, a list of sources or a question. */
  private inEvent(event: Signal): Signal {
    const { inWhole } = this;
    if (event.type === 'file' && event.file.caption)
      return { ...event, file: { ...event.file, caption: inWhole(event.file.caption) } };
    if (event.type === 'tool_progress') return { ...event, text: inWhole(event.text) };
    if (event.type === 'source')
      return { ...event, url: inWhole(event.url), ...(event.title && { title: inWhole(event.title) }) };
    // A tool's input counts as code.
    if ((event.type === 'tool_input' || event.type === 'approval') && this.rule.inCode && event.input !== undefined)
      return { ...event, input: relabelData(event.input, inWhole) };
    return event;
  }

  private readonly inWhole = (text: string): string => {
    const replacer = new Replacer(this.rule);
    replacer.write(text);
    replacer.end();
    return replacer.take();
  };

  private write(type: Kind, text: string): void {
    const replacer = this.open[type] ?? new Replacer(this.rule);
    // If the user's function throws, the replacer stays closed, so that `failed` does not call the function again.
    this.open[type] = undefined;
    try {
      replacer.write(text);
      this.open[type] = replacer;
    } finally {
      this.send(type, replacer);
    }
  }

  private close(type: Kind, how: 'end' | 'cutShort'): void {
    const replacer = this.open[type];
    if (!replacer) return;
    this.open[type] = undefined;
    try {
      replacer[how]();
      if (type === 'text_delta') this.removedFromAnswer += replacer.removed;
    } finally {
      this.send(type, replacer);
    }
  }

  private send(type: Kind, replacer: Replacer): void {
    const text = replacer.take();
    if (text !== '') this.pass({ type, text });
  }
}
