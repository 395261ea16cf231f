import type { ReplyEvent, Signal } from '../model/index.js';
import { AnswerWriter } from './answerWriter.js';
import { CallText } from './callText.js';
import type { Filter } from './filterReply.js';
import type { Format } from './formats.js';
import { asSilent } from './noAnswer.js';
import {
  followsColon,
  isExample,
  isMentioned,
  isMidSentence,
  isSpokenOf,
  isWordWithoutSpaces,
  namesToken,
  surroundingsOf,
  type Surroundings,
} from './surroundings.js';
import type { Tag } from './tags.js';
import { TagScanner, type TagListener, type TagVerdict } from './tagScanner.js';

/** A call or a result that has not ended yet. */
interface OpenCall {
  readonly opener: Tag;
  readonly text: CallText;
  /** Whether it is being shown, if it turns out to have no closer. */
  readonly mayBeExample: boolean;
  /** Whether it is being shown if the sentence goes on after its closer: `It writes <tool_call>{}</tool_call> and stops`. */
  readonly isInSentence: boolean;
}

const opensCall = ({ format, closes }: Tag): boolean =>
  !closes && (format.holds === 'call' || format.holds === 'result');

const followsSpaceInSentence = (around: Surroundings): boolean => isMidSentence(around) && around.before.endsWith(' ');

/** Removes what belongs to a model's chat template: its tokens, citation markers, wrappers, tool calls and results. */
export class ControlFilter implements Filter, TagListener {
  private scanner = new TagScanner(this);
  private answer: AnswerWriter;
  private call: OpenCall | undefined;
  private partHasCall = false;
  private replyHasCall = false;
  /** What became of the last opener of each format. Its closer shares that fate. */
  private openers: Map<Format, TagVerdict> | undefined;

  constructor(
    private readonly pass: (event: ReplyEvent) => void,
    private readonly onCall: () => void,
  ) {
    this.answer = new AnswerWriter(pass);
  }

  text(text: string): void {
    this.scanner.add(text);
    while (this.call && hasEnded(this.call)) {
      this.endUnclosed(this.call);
      this.scanner.scan();
    }
    this.answer.send();
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') {
      this.scanner.end();
      while (this.call) {
        this.endUnclosed(this.call);
        this.scanner.end();
      }
      this.answer.end();
      this.reset();
    }
    this.pass(this.replyHasCall ? asSilent(event) : event);
  }

  reset(): void {
    this.scanner = new TagScanner(this);
    this.answer = new AnswerWriter(this.pass);
    this.call = this.openers = undefined;
    this.partHasCall = false;
  }

  holds(): boolean {
    return this.scanner.holds() || this.call?.text.hasProse === true;
  }

  plainRoom(): number {
    return this.call || this.scanner.holds() || this.answer.isInGap ? 0 : Infinity;
  }

  cutShort(): void {
    this.scanner.end('cutShort');
    // The closer had no time to come, so its absence shows nothing.
    if (this.call && !this.call.text.hasSureProse) this.drop(this.call);
  }

  failed(): void {
    this.scanner.fail();
    this.answer.send();
  }

  write(text: string): void {
    if (this.call) this.call.text.add(text);
    else this.answer.write(text);
  }

  tag(tag: Tag): TagVerdict {
    if (this.call) return this.tagInCall(this.call, tag);
    const { format, closes, mayBeWord } = tag;
    if (format.holds === 'colour') return 'taken';
    if (format.holds === 'reasoning' && mayBeWord) return 'text';
    const around = surroundingsOf(this.scanner, this.answer);
    if (typeof around === 'string') return around;

    const verdict = this.isScaffolding(tag, around) ? 'taken' : 'text';
    if (mayBeWord && closes) this.openers?.delete(format);
    else if (mayBeWord) (this.openers ??= new Map()).set(format, verdict);
    if (verdict === 'text') return verdict;

    if (opensCall(tag)) {
      const text = new CallText(around.after, format.mayBeProgram === true);
      const isInSentence = mayBeWord && followsSpaceInSentence(around);
      const mayBeExample = !text.hasArguments || isInSentence || (mayBeWord && followsColon(around));
      this.call = { opener: tag, text, mayBeExample, isInSentence };
    } else this.answer.cut(format.holds === 'turn' && !mayBeWord ? '\n\n' : '');
    return 'taken';
  }

  private isScaffolding(tag: Tag, given: Surroundings): boolean {
    const { format, text, closes, mayBeWord } = tag;
    // Some servers put a space between tokens, which must not make `[TOOL_CALLS] [{` a word of the sentence.
    const around = opensCall(tag) ? { ...given, after: given.after.replace(/^ (?=[{[<])/, '') } : given;
    const { after } = around;
    if (text.startsWith('[') && after.startsWith('(')) return false;
    // Other tokens do stand inside a sentence, as in `答案是<|begin_of_box|>五`.
    if (format.holds === 'turn' && text.endsWith('>') && isWordWithoutSpaces(around)) return false;
    if (!mayBeWord) return format.holds === 'citation' || !namesToken(around);
    // `List<ToolCall>` is a type, and `<Response>` is somebody's XML.
    if (/^<\/?[A-Z][a-z]/.test(text)) return false;
    if (closes) return this.isCloser(format, around);
    if (isSpokenOf(around) || isExample(around)) return false;
    if (format.holds === 'answer') return !isMidSentence(around) && !followsColon(around);
    // With attributes or other elements, it is the root of some XML: `<response><status>`.
    if (format.holds === 'wrapper')
      return !this.answer.hasBegun && !text.includes(' ') && !/^(?:\s*<| [a-z])/.test(after);
    if (format.holds === 'citation') return true;
    return opensCall(tag) && !(after.trim() === '' && isMidSentence(around));
  }

  private isCloser(format: Format, around: Surroundings): boolean {
    const opener = this.openers?.get(format);
    if (opener) return opener === 'taken';
    if (format.holds === 'call' || format.holds === 'result') return this.partHasCall && !isSpokenOf(around);
    // The prompt held the opener, so this one ends the text: `Hi.</assistant>`.
    const endsText = /^\s*(?:$|<)/.test(around.after) && !followsSpaceInSentence(around) && !followsColon(around);
    return format.holds !== 'citation' && endsText && !around.isInXml;
  }

  private tagInCall(call: OpenCall, tag: Tag): TagVerdict {
    const { opener, text } = call;
    const { format, closes, mayBeWord } = tag;
    const endsTurn = format.holds === 'turn' && !mayBeWord;
    // A new call after prose shows that this one has no closer.
    const isNext = opensCall(tag) && (text.hasProse || opener.format.closes === undefined);
    if (hasEnded(call) || endsTurn || isNext) return this.endUnclosed(call, tag);

    if (closes && format === opener.format) {
      if (mayBeWord && text.quotesCloser) text.addQuotedCloser(tag.text);
      else return this.close(call, tag);
    } else if (format.holds === 'token' || format.holds === 'colour') text.addToken(tag.text);
    else text.add(tag.text);
    return 'taken';
  }

  private close(call: OpenCall, closer: Tag): TagVerdict {
    const after = call.isInSentence && call.text.isWhole ? this.scanner.nextWord() : '';
    if (after === undefined) return 'undecided';
    if (isMentioned({ position: 'prose', before: ' ', after })) {
      this.call = undefined;
      this.answer.write(call.opener.text + call.text.split().join('') + closer.text);
    } else this.drop(call);
    return 'taken';
  }

  /** Ends a call that had no closer. The prose after its arguments is read again, with the tag on offer. */
  private endUnclosed(call: OpenCall, onOffer?: Tag): TagVerdict {
    const [args, prose] = call.text.split();
    if (call.mayBeExample && call.text.isWhole && (prose !== '' || args.trim() === '')) {
      this.call = undefined;
      this.openers?.set(call.opener.format, 'text');
      this.answer.write(call.opener.text + args);
    } else this.drop(call);
    this.scanner.unread(prose + (onOffer?.text ?? ''), call.opener.text + args);
    return 'taken';
  }

  private drop({ opener }: OpenCall): void {
    this.call = undefined;
    this.openers?.delete(opener.format);
    this.answer.cut('\n\n');
    this.partHasCall = true;
    if (opener.format.holds !== 'call' || this.replyHasCall) return;
    this.replyHasCall = true;
    this.onCall();
  }
}

/** Whether it is no use to wait for a closer: the format has none, or too much prose has come. */
const hasEnded = ({ opener, text }: OpenCall): boolean =>
  text.hasSureProse && (opener.format.closes === undefined || text.isTooLong);
