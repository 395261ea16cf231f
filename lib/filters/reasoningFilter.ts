import type { ReplyEvent, Signal } from '../model/index.js';
import { AnswerWriter } from './answerWriter.js';
import type { Filter } from './filterReply.js';
import { endsReasoning, mayOpen, nameOf, REASONING_TAGS, type ReasoningTag } from './reasoningTags.js';
import { isMentioned, isMidSentence, settingOf } from './setting.js';
import { TagScanner, type TagListener, type TagVerdict } from './tagScanner.js';

const OPENS_CODE = /^(?:[\s("'，、：])?`$/;
const AFTER_WORD = /^[a-z,] $/;
/** What stands between two tags that a sentence names together: `…`, `and`, `和`. */
const LONGEST_CONJUNCTION = 3;

interface Section {
  readonly opener: string;
  /** Its own name, and those of other kinds opened within it, whose closers do not end it. */
  readonly names: string[];
  readonly isMidSentence: boolean;
  /** Its last two characters. */
  tail: string;
  /** The text of a section that opened in mid-answer. Only a closer shows that it is reasoning. */
  held: string | undefined;
}

/** Sorts text into answer and reasoning. */
export class ReasoningFilter implements Filter, TagListener<ReasoningTag> {
  private scanner = new TagScanner(REASONING_TAGS, this);
  private answer: AnswerWriter;
  private section: Section | undefined;
  /** What the part has had of the tags. After `orphan`, a closer with no opener, any more answer voids the text so far. */
  private seen: 'nothing' | 'mention' | 'orphan' | 'section' = 'nothing';

  constructor(private readonly pass: (event: ReplyEvent) => void) {
    this.answer = new AnswerWriter(pass);
  }

  text(text: string): void {
    this.scanner.add(text);
    this.answer.send();
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') this.endPart();
    // A section that is never closed ends with the model's turn.
    if (event.type === 'message_end' || event.type === 'tool_start') this.section = undefined;
    this.pass(event);
  }

  reset(): void {
    this.scanner = new TagScanner(REASONING_TAGS, this);
    this.section = undefined;
    this.beginPart();
  }

  holds(): boolean {
    return this.scanner.holds() || this.section?.held !== undefined;
  }

  cutShort(): void {
    this.scanner.cutShort();
    // The closer, or the answer after an orphan, had no time to come.
    if (this.section?.held !== undefined) this.section = undefined;
    if (this.seen === 'orphan') this.voidAnswer();
  }

  write(text: string): void {
    const { section } = this;
    if (!section) return this.writeAnswer(text);
    section.tail = text.length < 2 ? section.tail.slice(-1) + text : text.slice(-2);
    if (section.held === undefined) this.think(text);
    else section.held += text;
  }

  tag(kind: ReasoningTag, tag: string): TagVerdict {
    return this.section ? this.tagInSection(this.section, kind, tag) : this.tagInAnswer(kind, tag);
  }

  private tagInAnswer(kind: ReasoningTag, tag: string): TagVerdict {
    // The end of the turn is no answer, so it must not void the text before an orphan.
    if (kind === 'turnEnd') return this.seen === 'orphan' ? 'taken' : 'text';
    if (kind === 'final') return 'text';
    const setting = settingOf(this.scanner, this.answer);
    if (typeof setting === 'string') return setting;
    if (kind === 'opener' || kind === 'channel') {
      if (kind === 'opener' ? mayOpen(tag, setting) : !isMentioned(setting)) {
        const held = kind === 'opener' && this.answer.hasBegun ? '' : undefined;
        this.section = { opener: tag, names: [nameOf(tag)], isMidSentence: isMidSentence(setting), tail: '', held };
        if (held === undefined) this.answer.cut();
        return 'taken';
      }
      if (this.seen === 'nothing') this.seen = 'mention';
      return 'text';
    }
    const pairsWithMention = this.seen === 'mention' && setting.position !== 'lineStart';
    if (kind === 'closer' ? pairsWithMention || !endsReasoning(setting) : isMentioned(setting)) return 'text';
    if (this.seen !== 'section') this.seen = 'orphan';
    this.answer.cut();
    return 'taken';
  }

  private tagInSection(section: Section, kind: ReasoningTag, tag: string): TagVerdict {
    const { names, tail, held } = section;
    const name = nameOf(tag);
    if (kind === 'opener' || kind === 'channel') {
      if (held !== undefined && name === names[0]) return this.takeForText(section, held + tag);
      if (!names.includes(name)) names.push(name);
      return 'text';
    }
    if (names.indexOf(name) > 0 || (kind === 'turnEnd' && !section.opener.endsWith('<|message|>'))) return 'text';
    if (kind === 'final' && (held !== undefined || AFTER_WORD.test(tail))) return 'text';
    if (held !== undefined || OPENS_CODE.test(tail)) {
      const after = this.scanner.nextWord();
      if (after === undefined) return 'undecided';
      // Reasoning is not always sound Markdown, so only backticks right around a tag make it a quotation.
      if (OPENS_CODE.test(tail) && after.startsWith('`')) return 'text';
      if (held !== undefined && isOnlyNamed(section, held, after)) return this.takeForText(section, held + tag);
    }
    if (held) this.think(held);
    this.section = undefined;
    this.answer.cut();
    // Reasoning may draft its `<final>`, so a closer can still void what follows one.
    if (kind === 'final') return 'text';
    if (this.seen !== 'orphan') this.seen = 'section';
    return 'taken';
  }

  /** The section was none, so its opener is answer text and what followed is read again. */
  private takeForText({ opener }: Section, followed: string): TagVerdict {
    this.section = undefined;
    this.writeAnswer(opener);
    if (this.seen === 'nothing') this.seen = 'mention';
    this.scanner.unread(followed);
    return 'taken';
  }

  private writeAnswer(text: string): void {
    if (this.seen === 'orphan' && text.trim() !== '') this.voidAnswer();
    this.answer.write(text);
  }

  private voidAnswer(): void {
    this.pass({ type: 'text_reset' });
    this.beginPart();
    this.answer.cut();
    this.seen = 'section';
  }

  private think(text: string): void {
    this.answer.send();
    this.pass({ type: 'reasoning_delta', text });
  }

  private endPart(): void {
    this.scanner.end();
    while (this.section?.held !== undefined) {
      this.takeForText(this.section, this.section.held);
      this.scanner.end();
    }
    this.answer.end();
    this.beginPart();
    if (this.section) this.answer.cut();
  }

  private beginPart(): void {
    this.answer = new AnswerWriter(this.pass);
    this.seen = 'nothing';
  }
}

/** Whether the closer of a section in mid-answer shows that the answer only speaks of the two tags. */
function isOnlyNamed({ isMidSentence: inSentence, tail }: Section, held: string, after: string): boolean {
  if (inSentence && held !== '' && held.trim().length <= LONGEST_CONJUNCTION) return true;
  return AFTER_WORD.test(tail) && isMentioned({ position: 'prose', before: tail, after });
}
