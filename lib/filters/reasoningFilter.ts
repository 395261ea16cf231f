import type { ReplyEvent, Signal } from '../model/index.js';
import { AnswerSoFar } from './answerSoFar.js';
import type { Filter } from './filterReply.js';
import { isMarkup, needsMore, tagAt, type Tag } from './reasoningTags.js';

const OPENS_CODE = /^(?:[\s("'，、：])?`$/;

/** Sorts text into answer and reasoning. It holds back only what may be a tag, and white space beside a section. */
export class ReasoningFilter implements Filter {
  private answer = new AnswerSoFar();
  private inSection = false;
  /** The last two characters of the section so far. */
  private lastThought = '';
  /** The section's own tag, and any other kinds opened within it, whose closers do not end it. */
  private opened: string[] = [];
  /** Text from a `<` on, too short to decide on. */
  private undecided = '';
  /** White space that waits for the answer to begin or go on. It is tidied if it borders on a section. */
  private gap: { text: string; bySection: boolean } | undefined = { text: '', bySection: false };

  constructor(private readonly pass: (event: ReplyEvent) => void) {}

  text(text: string): void {
    if (this.undecided === '' && !text.includes('<')) this.write(text);
    else this.scan(this.undecided + text, true);
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') this.endPart();
    // A section that is never closed ends with the model's turn.
    if (event.type === 'message_end' || event.type === 'tool_start') this.inSection = false;
    this.pass(event);
  }

  private endPart(): void {
    this.scan(this.undecided, false);
    if (this.gap?.text && !this.gap.bySection) this.pass({ type: 'text_delta', text: this.gap.text });
    this.answer = new AnswerSoFar();
    this.gap = { text: '', bySection: this.inSection };
  }

  private scan(text: string, more: boolean): void {
    let from = 0;
    this.undecided = '';
    for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) {
      const tag = tagAt(text, at, more);
      if (!tag) continue;
      this.write(text.slice(from, at));
      from = at;
      if (tag === 'undecided' || (more && this.awaitsMore(tag))) {
        this.undecided = text.slice(at);
        return;
      }
      if (this.inSection && !tag.closes && !this.opened.includes(tag.name)) this.opened.push(tag.name);
      if (!this.obeys(tag)) continue;
      this.opened = [tag.name];
      this.inSection = !tag.closes;
      this.lastThought = '';
      this.gap = { text: this.gap?.text ?? '', bySection: true };
      from = tag.end;
    }
    this.write(text.slice(from));
  }

  private awaitsMore(tag: Tag): boolean {
    return this.inSection ? tag.after === '' && OPENS_CODE.test(this.lastThought) : needsMore(tag);
  }

  private obeys(tag: Tag): boolean {
    if (!this.inSection) return isMarkup(tag, this.gap ? 'lineStart' : this.answer.place());
    // Reasoning is not always sound Markdown, so only backticks right around a closing tag make it a quotation.
    const quoted = OPENS_CODE.test(this.lastThought) && tag.after.startsWith('`');
    return tag.closes && !quoted && this.opened.indexOf(tag.name) <= 0;
  }

  private write(text: string): void {
    if (text === '') return;
    if (this.inSection) {
      this.lastThought = text.length < 2 ? this.lastThought.slice(-1) + text : text.slice(-2);
      return this.pass({ type: 'reasoning_delta', text });
    }
    const shown = this.gap ? this.afterGap(this.gap, text) : text;
    if (shown === '') return;
    this.answer.add(shown);
    this.pass({ type: 'text_delta', text: shown });
  }

  private afterGap(gap: { text: string; bySection: boolean }, text: string): string {
    const visible = text.trimStart();
    gap.text += text.slice(0, text.length - visible.length);
    if (visible === '') return '';
    this.gap = undefined;
    return (gap.bySection ? spaceToKeep(this.answer.trailingSpace(), gap.text) : gap.text) + visible;
  }
}

/** What to keep of the white space `after` a section, so that the two sides are as far apart as the wider one says. */
function spaceToKeep(before: string | undefined, after: string): string {
  if (before === undefined) return '';
  if (!after.includes('\n')) return before === '' ? after : '';
  const breaks = (space: string): number => Math.min(2, space.split('\n').length - 1);
  return '\n'.repeat(Math.max(0, breaks(after) - breaks(before))) + after.slice(after.lastIndexOf('\n') + 1);
}
