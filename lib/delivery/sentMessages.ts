import { concat, defer, type Observable } from 'rxjs';
import type { Content, Message, Receipt, Update } from '../model/index.js';
import type { Caller } from './calls/caller.js';
import { warnOfCopies } from './calls/outcome.js';
import { remove } from './calls/remove.js';
import { FOR_DRAFTS } from './calls/retryPolicy.js';
import type { OpenPart } from './outbox.js';
import { CANNOT_REMOVE, isStatus, type Shown } from './previews/preview.js';

/** A finished message in the chat. */
export interface SentMessage {
  readonly receipt: Receipt;
  /** The messages whose text it has. A file for the rest of a reply has several, and a `↓` above buttons has none. */
  readonly shows: readonly Message[];
  readonly part?: OpenPart | undefined;
  /** Its content as it was sent, for as long as buttons can be put under it. */
  forButtons?: Content | undefined;
}

const isVoid = ({ part }: SentMessage): boolean => part?.isVoid === true;

/** The finished messages of a reply that are in the chat. Those whose text is reset are taken out of it again. */
export class SentMessages {
  private all: SentMessage[] = [];
  /** The void messages whose removal has not been tried yet. */
  private toRemove: SentMessage[] = [];

  constructor(private readonly caller: Caller) {}

  get count(): number {
    return this.all.length;
  }

  /** How many void messages are still to be removed. */
  get voidCount(): number {
    return this.toRemove.length;
  }

  get receipts(): Receipt[] {
    return this.all.map(({ receipt }) => receipt);
  }

  /** The messages whose text the chat has, in a message or in a file. */
  get shown(): Message[] {
    return this.all.flatMap(({ shows }) => shows);
  }

  /** Whether the chat has no message of the reply, other than void ones. */
  get isEmpty(): boolean {
    return this.all.every(isVoid);
  }

  /** Whether the next message quotes the one that is being answered. It does so again after another reply's message. */
  get nextQuotes(): boolean {
    const { settings, turn } = this.caller;
    if (settings.replyToMode !== 'first') return settings.replyToMode === 'all';
    return this.isEmpty || (turn?.sendQueue.lastSender ?? turn) !== turn;
  }

  add(sent: SentMessage): void {
    this.all.push(sent);
    if (isVoid(sent)) this.toRemove.push(sent);
  }

  /** The last message, if buttons can be put under it. It can take them only once. */
  takeForButtons(): { readonly id: string; readonly content: Content } | undefined {
    const last = this.all.at(-1);
    const content = last?.forButtons;
    if (!last || !content || isVoid(last)) return undefined;
    last.forButtons = undefined;
    return { id: last.receipt.id, content };
  }

  noteReset(part: OpenPart): void {
    this.toRemove = this.toRemove.concat(this.all.filter((sent) => sent.part === part));
  }

  /** The calls that remove the void messages, if any are due. */
  removeVoid(): Observable<unknown> | undefined {
    const { caller, toRemove } = this;
    // They may have overwritten an earlier answer, which cannot be put back. So they stay until there is a new one.
    if (toRemove.length === 0 || (caller.settings.replace.length > 0 && this.isEmpty)) return undefined;
    this.toRemove = [];
    const { editing } = caller.transport;
    if (!editing) {
      caller.absorb('not-taken-back', CANNOT_REMOVE);
      return undefined;
    }
    const removals = toRemove.map((sent) => {
      const onGone = (): void => {
        this.all = this.all.filter((other) => other !== sent);
        // The receipt that warned of this is gone now.
        if (sent.receipt.maybeRepeated) caller.absorb('unconfirmed', warnOfCopies(1));
      };
      return defer(() => remove(caller, editing, sent.receipt.id, FOR_DRAFTS, { ifLeft: 'not-taken-back', onGone }));
    });
    return concat(...removals);
  }

  /** The Markdown of what the chat shows, with a preview that was left there. */
  seen(preview: Shown | undefined): string {
    const { markup } = this.caller;
    if (!preview || isStatus(preview)) return markup.markdownOf(this.shown);
    const last = asShown(this.caller, preview.id, preview.update);
    return markup.markdownOf([...this.shown, last], { endsSettled: preview.isPartial });
  }
}

/** An update as the message `id` shows it. That differs only if the transport had to change its text to get it through. */
export function asShown<U extends Update>({ transport }: Caller, id: string, update: U): U {
  const text = transport.shownText?.(id, update.text) ?? update.text;
  if (text === update.text) return update;
  if (!update.origin) return { ...update, text };
  const { stretch: _stretch, content, markdown, ...origin } = update.origin;
  const changed = { content: { ...content, text }, markdown: transport.shownText?.(id, markdown) ?? markdown };
  return { ...update, text, origin: { ...origin, ...changed } };
}
