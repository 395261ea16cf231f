import type { ReplyEvent, Signal } from '../model/index.js';
import { asSilent } from './noAnswer.js';
import { AnswerWriter } from './answerWriter.js';
import { CALL_BODY, callName, CONTROL_TAGS, type ControlTag } from './controlTags.js';
import type { Filter } from './filterReply.js';
import { isMentioned, isMidSentence, settingOf, type Setting } from './setting.js';
import { TagScanner, type TagListener, type TagVerdict } from './tagScanner.js';

/** Removes what belongs to a model's chat template: its tokens, citation markers, wrappers and tool calls. */
export class ControlFilter implements Filter, TagListener<ControlTag> {
  private scanner = new TagScanner(CONTROL_TAGS, this);
  private answer: AnswerWriter;
  /** The name of the call that is being skipped. */
  private call: string | undefined;
  private partHasCall = false;
  private replyHasCall = false;
  /** What became of the last opener of each pair, by its closer. */
  private pairs: Record<string, TagVerdict> = {};

  constructor(
    private readonly pass: (event: ReplyEvent) => void,
    private readonly onCall: () => void,
  ) {
    this.answer = new AnswerWriter(pass);
  }

  text(text: string): void {
    this.scanner.add(text);
    this.answer.send();
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') {
      this.scanner.end();
      this.answer.end();
      this.reset();
    }
    this.pass(this.replyHasCall ? asSilent(event) : event);
  }

  reset(): void {
    this.scanner = new TagScanner(CONTROL_TAGS, this);
    this.answer = new AnswerWriter(this.pass);
    this.call = undefined;
    this.partHasCall = false;
    this.pairs = {};
  }

  holds(): boolean {
    return this.scanner.holds();
  }

  cutShort(): void {
    this.scanner.cutShort();
  }

  write(text: string): void {
    if (this.call === undefined) this.answer.write(text);
  }

  tag(kind: ControlTag, tag: string): TagVerdict {
    if (this.call !== undefined) {
      if (kind === 'callEnd' && callName(tag) === this.call) this.call = undefined;
      return 'taken';
    }
    const setting = settingOf(this.scanner, this.answer);
    if (typeof setting === 'string') return setting;
    const verdict = kind === 'pair' ? this.judgePair(tag, setting) : this.judge(kind, tag, setting);
    if (verdict !== 'taken') return verdict;
    const isCall = kind === 'callToken' || kind === 'callTag';
    this.answer.cut(isCall || kind === 'turn' ? '\n\n' : '');
    if (isCall) this.skipCall(tag);
    return 'taken';
  }

  private skipCall(opener: string): void {
    this.call = callName(opener);
    if (!this.replyHasCall) this.onCall();
    this.partHasCall = this.replyHasCall = true;
  }

  private judgePair(tag: string, setting: Setting): TagVerdict {
    if (tag.startsWith('</')) {
      const endsText = setting.after.trim() === '' && !(isMidSentence(setting) && setting.before.endsWith(' '));
      return this.pairs[tag] ?? (endsText ? 'taken' : 'text');
    }
    const wraps = tag === '<final>' ? !isMidSentence(setting) : tag === '<answer>' && !this.answer.hasBegun;
    return (this.pairs[tag.replace('<', '</')] = wraps && !isMentioned(setting) ? 'taken' : 'text');
  }

  private judge(kind: ControlTag, tag: string, setting: Setting): TagVerdict {
    const { before, after } = setting;
    if (kind === 'citation') return tag.startsWith('[') && after.startsWith('(') ? 'text' : 'taken';
    // A template puts no space around its tokens, so this one is a word of the sentence or an item of a list.
    const standsApart = isMidSentence(setting) && before.endsWith(' ') && /^\s+[^\s<{[]/.test(after);
    if (standsApart || isMentioned(setting)) return 'text';
    if (kind === 'callEnd') return this.partHasCall || /[|｜]/.test(tag) ? 'taken' : 'text';
    if (kind !== 'callTag') return 'taken';
    const endsSentence = after.trim() === '' && isMidSentence(setting);
    return CALL_BODY.test(after) && !endsSentence ? 'taken' : 'text';
  }
}
