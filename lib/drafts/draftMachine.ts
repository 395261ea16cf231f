import type { Observable, SchedulerLike } from 'rxjs';
import { fileMessages } from '../chunks/fileMessage.js';
import { buttonsMessage } from '../chunks/linkList.js';
import type { ChunkSettings } from '../chunks/options.js';
import { ChannelRendering } from '../chunks/rendering.js';
import type { Bounds } from '../markdown/split/passage.js';
import {
  RESET_TOO_LATE,
  type Message,
  type Note,
  type ReplyListener,
  type Signal,
  type Update,
} from '../model/index.js';
import type { Gate } from '../support/gate.js';
import type { Alarm, Outlet } from '../support/operate.js';
import { FirstDraft } from './firstDraft.js';
import { GrowingMessage } from './growingMessage.js';
import type { DraftSettings } from './options.js';
import { RedrawPace } from './redrawPace.js';
import { Status } from './status.js';

interface MachineSettings extends DraftSettings {
  readonly chunking: ChunkSettings;
  readonly blocks: Bounds;
  readonly onNote: (note: Note) => void;
  readonly ready: Observable<unknown> | undefined;
}

/** Stands in for a void draft. As a status, it is removed if the reply ends on it. */
const PLACEHOLDER = '…';
/** How often a status is drawn again while a tool runs and nothing else happens. */
const REFRESH_MS = 10_000;
/** A tool that is silent for this long is taken to hang. Without such an end, a test on virtual time would never finish. */
const LONGEST_SILENCE_MS = 24 * 3_600_000;

/** Decides, over a whole reply, when to draw a draft and whether it shows the answer or a status. */
export class DraftMachine implements ReplyListener {
  private growing: GrowingMessage | undefined;
  /** Whether the open text part has more than white space. */
  private answering = false;
  /** The number of the open text part. */
  private part = 1;
  private partHasMessages = false;
  /** What the last update left in the preview. */
  private showing: 'answer' | 'void' | 'other' = 'other';
  private throttled = false;
  private refreshesLeft = 0;
  private readonly status: Status | undefined;
  private readonly pace = new RedrawPace();
  private readonly firstDraft: FirstDraft | undefined;
  private readonly timer: Alarm;
  /** Set at the end of a throttle, until the chat can show a draft. */
  private readonly readiness: Alarm;
  private readonly refreshTimer: Alarm | undefined;

  constructor(
    private readonly settings: MachineSettings,
    private readonly outlet: Outlet<Update>,
    scheduler: SchedulerLike,
    /** Closed during a throttle, when no text can be shown. */
    private readonly gate?: Gate,
  ) {
    const { status, chunking } = settings;
    this.status = status ? new Status(chunking, status, () => scheduler.now()) : undefined;
    const redraw = (): void => {
      gate?.open();
      this.draw();
      this.coverVoidDraft();
    };
    this.readiness = outlet.alarm(scheduler, redraw);
    this.timer = outlet.alarm(scheduler, () => (settings.ready ? this.readiness.set(settings.ready) : redraw()));
    if (settings.firstChars > 0) {
      const alarm = (ring: () => void): Alarm => outlet.alarm(scheduler, ring);
      this.firstDraft = new FirstDraft(settings, alarm, () => this.throttled || this.draw());
    }
    if (status) this.refreshTimer = outlet.alarm(scheduler, () => this.refreshStatus());
  }

  text(text: string): void {
    if (!this.growing) this.status?.hearText();
    this.answering ||= text.trim() !== '';
    (this.growing ??= this.newMessage()).write(text);
    if (!this.throttled) this.draw();
  }

  signal(event: Signal): void {
    if (event.type === 'text_end' || event.type === 'text_reset') {
      if (event.type === 'text_end') this.growing?.end(event);
      else this.voidPart();
      this.growing = undefined;
      this.part += 1;
      this.partHasMessages = false;
      if (this.answering) this.status?.outdate();
      this.answering = false;
    } else if (event.type === 'file') {
      this.coverVoidDraft();
      this.status?.outdate();
      for (const message of fileMessages(event.file, this.settings.chunking)) this.emitAnswer(message);
    } else if (event.type === 'buttons') {
      this.coverVoidDraft();
      for (const message of buttonsMessage(event.buttons, this.settings.chunking)) this.emitAnswer(message);
    } else if (this.status) {
      const wasRefreshing = this.status.isAnyToolRunning && this.refreshesLeft > 0;
      this.refreshesLeft = LONGEST_SILENCE_MS / REFRESH_MS;
      this.status.hear(event);
      if (!this.status.isAnyToolRunning) this.refreshTimer?.clear();
      else if (!wasRefreshing) this.refreshTimer?.set(REFRESH_MS);
      this.drawStatusAfter(event);
    }
    if (event.type === 'message_end') this.coverVoidDraft();
  }

  private refreshStatus(): void {
    if (!this.status?.isAnyToolRunning || this.refreshesLeft-- <= 0) return;
    this.refreshTimer?.set(REFRESH_MS);
    this.status.refresh();
    if (!this.throttled) this.draw();
  }

  private drawStatusAfter(event: Signal): void {
    // The answer may follow within the throttle. A platform that keeps its own list of tools would then show this one as done.
    const isSetback = event.type === 'approval' || (event.type === 'tool_end' && event.error === true);
    if (this.throttled && !(isSetback && !this.answering)) return;
    // A tool's last progress may be its result, with its end in the same tick. It is then never drawn.
    if (event.type === 'tool_progress') this.timer.set(0);
    else this.draw();
  }

  private voidPart(): void {
    if (this.partHasMessages) {
      this.settings.onNote(RESET_TOO_LATE);
      return this.emit({ ...this.placeholder(), voids: this.part });
    }
    if (this.showing !== 'answer') return;
    this.showing = 'void';
    // New text usually follows at once, and should not wait behind a placeholder.
    if (!this.throttled) this.timer.set(this.settings.throttleMs);
  }

  private coverVoidDraft(): void {
    if (this.showing === 'void') this.emit(this.placeholder());
  }

  private placeholder(): Update {
    const content = new ChannelRendering(this.settings.chunking).sendable(PLACEHOLDER) ?? { text: PLACEHOLDER };
    return { type: 'draft', ...content, status: true };
  }

  private newMessage(): GrowingMessage {
    const { chunking, mode, blocks } = this.settings;
    const emit = (message: Message): void => {
      this.partHasMessages = true;
      // Only a message after which its part goes on can be reset.
      const origin = message.cut && message.origin && { ...message.origin, openParts: [this.part] };
      this.emitAnswer(origin ? { ...message, origin } : message);
    };
    return new GrowingMessage(chunking, mode === 'block' ? blocks : undefined, emit, this.pace);
  }

  private emitAnswer(update: Update): void {
    this.status?.replaced();
    this.emit(update);
  }

  private emit(update: Update): void {
    this.showing = update.type === 'draft' && !update.status ? 'answer' : 'other';
    this.firstDraft?.hear(update);
    this.outlet.emit(update);
  }

  private drawAnswer(): Update | undefined {
    const { growing } = this;
    if (!growing || this.settings.mode === 'progress' || this.firstDraft?.holds(growing.written)) return undefined;
    return growing.redraw();
  }

  private draw(): void {
    const { throttleMs } = this.settings;
    this.readiness.clear();
    const draft = this.answering ? this.drawAnswer() : this.status?.redraw();
    if (draft && this.answering) this.emitAnswer(draft);
    else if (draft) this.emit(draft);
    const waitMs = Math.max(draft ? throttleMs : 0, this.pace.rest());
    this.throttled = waitMs > 0;
    if (!this.throttled) return;
    this.timer.set(waitMs);
    // A full message waits no longer than the next draft does.
    if (waitMs <= throttleMs) this.gate?.close();
  }
}
