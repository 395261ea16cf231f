import { CUT_SHORT, type ReplyEvent, type Signal } from '../model/index.js';
import { GatheredText } from '../support/gatheredText.js';
import { AnswerSoFar } from './answerSoFar.js';
import type { Filter } from './filterReply.js';
import { addressesIn, webSource, writeList, type Source } from './sourceList.js';

/** Between two words: at white space, or after the punctuation of a script that has none. */
const BETWEEN_WORDS = /(?=\s)|(?<=[\s。！？，；])/g;
/** What a mark would spoil: the end of a table's row, a hard break, or a formula's delimiter. */
const ENDS_MARKUP = /(?:[|\\]|\$\$)\s*$/;

/** What is known of one text part. It is read only once there is a source, so most replies cost nothing. */
class Part {
  readonly unread = new GatheredText();
  readonly linked = new Set<string>();
  /** The sources that came in it, and those of them that wait for a place for their mark. */
  readonly sources: Source[] = [];
  readonly waiting = new Map<string, Source>();
  private readonly soFar = new AnswerSoFar();
  /** The brackets of links that are open on this line. */
  private depth = 0;
  private lineHasWords = false;

  /** Whether a mark may follow the text so far, which must end between two words. */
  canMark(): boolean {
    const text = this.read();
    this.soFar.add(text);
    const line = text.slice(text.lastIndexOf('\n') + 1);
    if (line !== text) [this.depth, this.lineHasWords] = [0, false];
    for (const [mark] of line.matchAll(/\]\(|[[\])]/g)) {
      if (mark !== '](') this.depth = Math.max(0, this.depth + (mark === '[' ? 1 : -1));
    }
    this.lineHasWords ||= /\p{L}|\d(?![.)\d])/u.test(line);
    const { position, backticks, before } = this.soFar.place();
    return (
      position !== 'literal' && backticks === 0 && this.depth === 0 && this.lineHasWords && !ENDS_MARKUP.test(before)
    );
  }

  read(): string {
    const text = this.unread.take();
    for (const address of addressesIn(text)) this.linked.add(address);
    return text;
  }
}

/** Marks each cited place at the first gap on its line that is outside code and links, and lists the sources last. */
export class CiteFilter implements Filter {
  private part = new Part();
  /** The last character that was passed on. */
  private last = '\n';
  private readonly sources: Source[] = [];
  /** The sources that have marks, in the order of their numbers, and how many of them the ended parts have. */
  private readonly marked: Source[] = [];
  private markedEarlier = 0;
  private readonly numbers = new Map<string, number>();
  /** The addresses that the ended parts link themselves, and their text that has not been searched for those yet. */
  private readonly linked = new Set<string>();
  private readonly unread: string[] = [];
  private hasAnswer = false;
  private awaitsApproval = false;

  constructor(private readonly pass: (event: ReplyEvent) => void) {}

  text(text: string): void {
    let from = 0;
    if (this.part.waiting.size > 0) {
      for (const { index } of (this.last + text).matchAll(BETWEEN_WORDS)) {
        const at = index - 1;
        if (at < 0) continue;
        if (at === text.length || this.part.waiting.size === 0) break;
        this.write(text.slice(from, at));
        from = at;
        this.mark(text.charAt(at));
      }
    }
    this.write(from === 0 ? text : text.slice(from));
  }

  signal(event: Signal): void {
    if (event.type === 'source') return this.hear(webSource(event.url, event.title));
    if (event.type === 'text_end') this.endPart();
    this.awaitsApproval ||= event.type === 'approval';
    // `askApproval` begins each question with empty buttons. The list belongs to the answer, so it goes before those.
    if (this.awaitsApproval && event.type === 'buttons' && event.buttons.length === 0) this.listEarly();
    this.hasAnswer ||= event.type === 'text_end' || event.type === 'file';
    this.pass(event);
  }

  reset(): void {
    for (const { url } of this.marked.splice(this.markedEarlier)) this.numbers.delete(url);
    [this.part, this.last] = [new Part(), '\n'];
  }

  complete(): void {
    if (!this.hasAnswer) return;
    for (const source of [...this.sources, ...this.part.sources]) this.number(source);
    if (this.marked.length > 0) this.list();
  }

  /** The marks that were written must still lead somewhere. */
  failed(): void {
    if (this.marked.length === 0) return;
    this.pass(CUT_SHORT);
    this.list();
  }

  private listEarly(): void {
    this.complete();
    for (const list of [this.sources, this.part.sources, this.marked]) list.length = 0;
    this.numbers.clear();
    this.markedEarlier = 0;
  }

  private list(): void {
    this.pass({ type: 'text_delta', text: writeList(this.marked) });
    this.pass({ type: 'text_end' });
    this.pass({ type: 'message_end' });
  }

  private hear(source: Source | undefined): void {
    if (!source) return;
    this.part.sources.push(source);
    if (this.last !== '\n') this.part.waiting.set(source.url, source);
  }

  private endPart(): void {
    const { part } = this;
    if (part.waiting.size > 0) this.mark('\n');
    for (const source of part.sources) this.sources.push(source);
    for (const address of part.linked) this.linked.add(address);
    this.unread.push(part.unread.take());
    this.markedEarlier = this.marked.length;
    this.reset();
  }

  /** Writes the marks that wait, if they may stand before `next`. At the end of their line they wait no longer. */
  private mark(next: string): void {
    const { waiting } = this.part;
    if (this.part.canMark()) {
      const marks = [...waiting.values()].flatMap((source) => this.number(source) ?? []).map((n) => `[${n}]`);
      // Touching, `[1][2]` and `[1](…)` would be links.
      if (marks.length > 0) this.write(spaceUnless(this.last) + marks.join(' ') + spaceUnless(next));
      waiting.clear();
    }
    if (next === '\n' || next === '\r') waiting.clear();
  }

  /** The number of a source, unless the text links it. */
  private number(source: Source): number | undefined {
    const { url } = source;
    for (const address of this.unread.splice(0).flatMap(addressesIn)) this.linked.add(address);
    const isLinked = this.linked.has(url) || this.part.linked.has(url);
    if (!isLinked && !this.numbers.has(url)) this.numbers.set(url, this.marked.push(source));
    return this.numbers.get(url);
  }

  private write(text: string): void {
    if (text === '') return;
    this.part.unread.add(text);
    this.last = text.charAt(text.length - 1);
    this.pass({ type: 'text_delta', text });
  }
}

const spaceUnless = (neighbour: string): string => (neighbour.trim() === '' ? '' : ' ');
