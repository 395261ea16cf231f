import type { ReplyEvent, Signal } from '../model/index.js';
import { AnswerWriter } from './answerWriter.js';
import type { Filter } from './filterReply.js';
import * as rules from './reasoningTags.js';
import { isExample, isSubject, namesToken, surroundingsOf, type Surroundings } from './surroundings.js';
import type { Tag } from './tags.js';
import { MAX_HELD, TagScanner, type TagListener, type TagVerdict } from './tagScanner.js';

type AnswerState =
  /** `Hello`: no tag of reasoning so far. */
  | { readonly name: 'plain' }
  /** `Write <think> first`: an opener was text, so a closer in a sentence is text too. */
  | { readonly name: 'afterMention' }
  /** `<note><thought>Buy`: an opener is being shown, and so is its closer. */
  | { readonly name: 'inExample'; readonly resume: AnswerState }
  /** `Plan.</think>`: a closer had no opener. If anything follows, the text so far was reasoning. */
  | { readonly name: 'afterLoneCloser' }
  /** `<think>Plan.</think>Hi`: the reasoning is over, so no later tag voids the answer. */
  | { readonly name: 'afterReasoning' };

interface Section {
  readonly opener: Tag;
  /** Its own name, and those of other kinds opened within it, whose closers do not end it. */
  readonly names: string[];
  /** Its last three characters. */
  tail: string;
}

/** `<think>Plan` */
interface InReasoning extends Section {
  readonly name: 'reasoning';
}

/** `Tag it. <think> helps`: only a closer shows that this is reasoning, so it is held. */
interface InDoubt extends Section {
  readonly name: 'maybeReasoning';
  /** Where the opener stands, if the answer may be speaking of it. */
  readonly around: Surroundings | undefined;
  readonly resume: AnswerState;
  held: string;
}

type State =
  | AnswerState
  | InReasoning
  | InDoubt
  /** `Plan.</think>` and the end of the text. Its `text_end` waits, since a tool call would show that it was reasoning. */
  | { readonly name: 'endedAtLoneCloser'; readonly end: Signal };

const PLAIN = { name: 'plain' } as const;
const AFTER_REASONING = { name: 'afterReasoning' } as const;

const afterMention = (state: AnswerState): AnswerState => (state.name === 'plain' ? { name: 'afterMention' } : state);

/** Sorts text into answer and reasoning. */
export class ReasoningFilter implements Filter, TagListener {
  private scanner = new TagScanner(this);
  private answer: AnswerWriter;
  private state: State = PLAIN;

  constructor(private readonly pass: (event: ReplyEvent) => void) {
    this.answer = new AnswerWriter(pass);
  }

  text(text: string): void {
    this.settleEnd('text_delta');
    this.scanner.add(text);
    while (this.state.name === 'maybeReasoning' && this.state.held.length > MAX_HELD) {
      this.takeForText(this.state);
      this.scanner.scan();
    }
    this.answer.send();
  }

  signal(event: Signal): void {
    this.settleEnd(event.type);
    if (event.type === 'text_end') return this.endPart(event);
    // A section that is never closed ends with the model's turn.
    if (event.type === 'message_end' || event.type === 'tool_start') this.state = PLAIN;
    this.pass(event);
  }

  reset(): void {
    this.scanner = new TagScanner(this);
    this.answer = new AnswerWriter(this.pass);
    this.state = PLAIN;
  }

  holds(): boolean {
    return this.scanner.holds() || this.state.name === 'maybeReasoning';
  }

  plainRoom(): number {
    const isInAnswer = ['plain', 'afterMention', 'inExample', 'afterReasoning'].includes(this.state.name);
    return isInAnswer && !this.scanner.holds() && !this.answer.isInGap ? Infinity : 0;
  }

  cutShort(): void {
    this.scanner.end('cutShort');
    // The closer, or the answer after a lone closer, had no time to come.
    if (this.state.name === 'maybeReasoning') this.state = this.state.resume;
    if (this.state.name === 'afterLoneCloser') this.voidAnswer();
  }

  failed(): void {
    this.scanner.fail();
    this.answer.send();
  }

  write(text: string): void {
    const { state } = this;
    if (state.name !== 'reasoning' && state.name !== 'maybeReasoning') return this.writeAnswer(text);
    state.tail = text.length < 3 ? (state.tail + text).slice(-3) : text.slice(-3);
    if (state.name === 'reasoning') this.think(text);
    else state.held += text;
  }

  tag(tag: Tag): TagVerdict {
    const { state } = this;
    if (state.name === 'endedAtLoneCloser') return 'text';
    if (state.name === 'maybeReasoning' && state.held.length > MAX_HELD) return this.takeForText(state, tag);
    if (state.name === 'reasoning' || state.name === 'maybeReasoning') return this.tagInSection(state, tag);

    const { holds } = tag.format;
    // The end of the turn is no answer, so it must not void the text before a lone closer.
    if (state.name === 'afterLoneCloser' && (holds === 'turn' || holds === 'token')) return 'taken';
    if (holds !== 'reasoning' && (holds !== 'answer' || tag.mayBeWord)) return 'text';
    const around = surroundingsOf(this.scanner, this.answer);
    if (typeof around === 'string') return around;
    return holds === 'reasoning' && !tag.closes ? this.opener(state, tag, around) : this.loneCloser(state, tag, around);
  }

  private opener(state: AnswerState, opener: Tag, around: Surroundings): TagVerdict {
    const section = { opener, names: [rules.nameOf(opener)], tail: '' };
    const { hasBegun } = this.answer;
    const isLink = opener.text.startsWith('[') && around.after.startsWith('(');
    const isWord = opener.mayBeWord ? hasBegun && !rules.mayOpen(opener, around) : namesToken(around);
    if (isLink || isWord) {
      this.state = afterMention(state);
      return 'text';
    }
    if (opener.mayBeWord && isExample(around)) {
      if (state.name !== 'inExample') this.state = { name: 'inExample', resume: state };
      return 'text';
    }
    // In `<think> is a tag` and `<think> the user asks`, only a closer will show which is meant.
    const mayBeSubject = hasBegun || isSubject(around);
    if (opener.mayBeWord && (mayBeSubject || /^ [^\sA-Z]/.test(around.after))) {
      const resume = state.name === 'inExample' ? state.resume : state;
      this.state = {
        name: 'maybeReasoning',
        ...section,
        around: mayBeSubject ? around : undefined,
        resume,
        held: '',
      };
      return 'taken';
    }
    if (state.name === 'afterLoneCloser') this.voidAnswer();
    this.state = { name: 'reasoning', ...section };
    this.answer.cut();
    return 'taken';
  }

  /** A closer with no opener, or the header of the answer. */
  private loneCloser(state: AnswerState, tag: Tag, around: Surroundings): TagVerdict {
    if (tag.mayBeWord && state.name === 'inExample') {
      this.state = afterMention(state.resume);
      return 'text';
    }
    const pairsWithMention = state.name === 'afterMention' && around.position !== 'lineStart';
    const isWord = tag.mayBeWord ? pairsWithMention || !rules.endsReasoning(around) : namesToken(around);
    if (isWord) return 'text';
    if (state.name === 'afterReasoning') this.answer.cut();
    else if (tag.mayBeWord) {
      this.state = { name: 'afterLoneCloser' };
      this.answer.cut();
    } else this.voidAnswer();
    return 'taken';
  }

  private tagInSection(section: InReasoning | InDoubt, tag: Tag): TagVerdict {
    const { opener, names, tail } = section;
    const name = rules.nameOf(tag);
    if (tag.format.holds === 'reasoning' && !tag.closes) {
      if (section.name === 'maybeReasoning' && name === names[0]) return this.takeForText(section, tag);
      if (tag.mayBeWord && !names.includes(name)) names.push(name);
      return 'text';
    }
    if (names.indexOf(name) > 0 || !rules.mayEnd(opener, tag)) return 'text';
    if (section.name === 'maybeReasoning') return rules.isFinal(tag) ? 'text' : this.closeDoubtful(section, tag);

    const after = rules.mayBeQuoted(tail) ? this.scanner.nextWord() : '';
    if (after === undefined) return 'undecided';
    if (rules.isQuoted(tail, after) || (rules.isFinal(tag) && rules.followsWord(tail))) return 'text';
    this.answer.cut();
    // Reasoning may draft its `<final>`, so a closer can still void what follows one.
    this.state = rules.isFinal(tag) ? PLAIN : AFTER_REASONING;
    return rules.isFinal(tag) ? 'text' : 'taken';
  }

  private closeDoubtful(section: InDoubt, closer: Tag): TagVerdict {
    const { around, held, tail, resume } = section;
    const after = this.scanner.nextWord();
    if (after === undefined) return 'undecided';
    if (around && rules.namesBothTags(around, held, after)) {
      this.takeForText(section, closer);
      this.state = { name: 'inExample', resume };
      return 'taken';
    }
    if (rules.isQuoted(tail, after)) return 'text';
    if (resume.name === 'afterLoneCloser') this.voidAnswer();
    if (held !== '') this.think(held);
    this.answer.cut();
    this.state = AFTER_REASONING;
    return 'taken';
  }

  /** The section was none, so its opener is answer text, and what followed is read again with the tag on offer. */
  private takeForText({ opener, held, resume }: InDoubt, onOffer?: Tag): TagVerdict {
    this.state = afterMention(resume);
    this.writeAnswer(opener.text);
    this.scanner.unread(held + (onOffer?.text ?? ''), opener.text);
    return 'taken';
  }

  private writeAnswer(text: string): void {
    if (this.state.name === 'afterLoneCloser' && text.trim() !== '') this.voidAnswer();
    this.answer.write(text);
  }

  /** What was passed on as the answer turns out to have been reasoning, so it is taken back. */
  private voidAnswer(): void {
    this.pass({ type: 'text_reset' });
    this.answer = new AnswerWriter(this.pass);
    this.answer.cut();
    this.state = AFTER_REASONING;
  }

  private think(text: string): void {
    this.answer.send();
    this.pass({ type: 'reasoning_delta', text });
  }

  private endPart(end: Signal): void {
    this.scanner.end();
    while (this.state.name === 'maybeReasoning') {
      this.takeForText(this.state);
      this.scanner.end();
    }
    this.answer.end();
    this.answer = new AnswerWriter(this.pass);
    if (this.state.name === 'afterLoneCloser') return void (this.state = { name: 'endedAtLoneCloser', end });
    if (this.state.name === 'reasoning') this.answer.cut();
    else this.state = PLAIN;
    this.pass(end);
  }

  /** Passes on the `text_end` that waited after a lone closer, or a `text_reset` in its place if a tool call comes next. */
  private settleEnd(next: ReplyEvent['type']): void {
    if (this.state.name !== 'endedAtLoneCloser') return;
    const { end } = this.state;
    this.state = PLAIN;
    this.pass(next === 'tool_start' ? { type: 'text_reset' } : end);
  }
}
