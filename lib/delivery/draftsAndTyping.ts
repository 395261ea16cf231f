import { defer, finalize, tap, type Observable } from 'rxjs';
import type { Draft } from '../model/index.js';
import type { Caller } from './calls/caller.js';
import type { DraftDemand } from './draftDemand.js';
import type { PreviewChain } from './previews/previewChain.js';
import { Typing } from './typing.js';

const NEXT_TRY_MS = { again: 0, soon: 2000, done: Infinity };

/** What the reader sees while no message is ready: the newest draft, or else typing. Both end when the source stalls. */
export class DraftsAndTyping {
  /** The newest draft. It belongs to the message after those that wait. */
  draft: Draft | undefined;
  isShowingTyping = false;
  /** When to show the draft. `-Infinity` means that it has not been tried yet. */
  private draftDueAt = Infinity;
  private stallsAt = Infinity;
  private isStalled = false;
  /** Whether the call for a draft waits for its slot or for its answer. */
  private isShowingDraft = false;
  private readonly typing: Typing;

  constructor(
    private readonly caller: Caller,
    private readonly previews: PreviewChain,
    private readonly demand: DraftDemand | undefined,
  ) {
    if (demand) demand.waitMs = () => (this.isShowingDraft ? Infinity : caller.pacer.nextDraftMs());
    this.typing = new Typing(caller, caller.settings.typing);
  }

  /** The source has been opened, or has given this draft or a message. So it has not stalled. */
  noteUpdate(draft?: Draft): void {
    this.draft = draft;
    this.draftDueAt = draft ? -Infinity : Infinity;
    this.stallsAt = this.caller.clock.now() + this.caller.settings.stallMs;
    this.isStalled = false;
  }

  /** Forgets a draft for which the chat has no room, so that typing may show. */
  dropDraft(): void {
    this.draft = undefined;
    this.draftDueAt = Infinity;
    this.previews.current?.release?.();
  }

  hideTyping(): Observable<unknown> {
    return defer(() => this.typing.hide());
  }

  afterMessage(): void {
    this.typing.afterMessage();
    // The next preview begins with another call, which may have other rates.
    this.demand?.ask();
  }

  /** The call that is due, or else the milliseconds until one may be. `isOvertaken` tells whether a message now waits. */
  next(reply: boolean, isOvertaken: () => boolean): Observable<unknown> | number {
    const now = this.caller.clock.now();
    const presence = this.previews.current?.presence;
    const typingDueAt = presence === 'posted' || presence === 'nativeDraft' ? Infinity : this.typing.dueAt;
    const dueAt = Math.min(this.draftDueAt, typingDueAt);
    if (dueAt === Infinity || this.isStalled) return Infinity;
    if (this.stallsAt <= now && this.draftDueAt > -Infinity) return this.stall();
    if (this.draft && this.draftDueAt <= now) return this.showDraft(this.draft, reply, isOvertaken);
    return typingDueAt <= now ? this.showTyping() : Math.min(dueAt, this.stallsAt) - now;
  }

  private stall(): number {
    this.isStalled = true;
    this.previews.current?.release?.();
    this.caller.absorb('stalled', `There has been nothing new to show for ${this.caller.settings.stallMs} ms.`);
    return Infinity;
  }

  private showDraft(draft: Draft, reply: boolean, isOvertaken: () => boolean): Observable<unknown> {
    const { clock } = this.caller;
    const planRefresh = (): void =>
      void (this.draftDueAt = clock.now() + (this.previews.current?.refreshMs ?? Infinity));
    const newest = (): Draft => {
      this.demand?.ask();
      if (isOvertaken()) return draft;
      planRefresh();
      return this.draft ?? draft;
    };
    planRefresh();
    this.isShowingDraft = true;
    return defer(() => this.previews.show(newest, reply)).pipe(
      tap({
        next: (nextTry) => {
          if (this.draft) this.draftDueAt = Math.min(this.draftDueAt, clock.now() + NEXT_TRY_MS[nextTry]);
        },
        finalize: () => {
          this.isShowingDraft = false;
          this.demand?.reconsider();
        },
      }),
    );
  }

  private showTyping(): Observable<unknown> {
    this.isShowingTyping = true;
    return defer(() => this.typing.show()).pipe(finalize(() => (this.isShowingTyping = false)));
  }
}
