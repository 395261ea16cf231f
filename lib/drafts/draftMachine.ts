import type { SchedulerLike } from 'rxjs';
import type { ChunkSettings } from '../chunks/options.js';
import type { Bounds } from '../markdown/split/passage.js';
import type { ReplyListener, Signal, Update } from '../model/index.js';
import type { Alarm, Outlet } from '../support/operate.js';
import { GrowingMessage } from './growingMessage.js';
import type { DraftSettings } from './options.js';
import { Status } from './status.js';

interface MachineSettings extends DraftSettings {
  readonly chunking: ChunkSettings;
  readonly blocks: Bounds;
}

/** Decides, over a whole reply, when to draw a draft and whether it shows the answer or a status. */
export class DraftMachine implements ReplyListener {
  private growing: GrowingMessage | undefined;
  /** Whether the open text part has more than white space. */
  private answering = false;
  private throttled = false;
  private readonly status: Status | undefined;
  private readonly timer: Alarm;

  constructor(
    private readonly settings: MachineSettings,
    private readonly outlet: Outlet<Update>,
    scheduler: SchedulerLike,
  ) {
    this.status = settings.status ? new Status(settings.chunking) : undefined;
    this.timer = outlet.alarm(scheduler, () => this.draw());
  }

  text(text: string): void {
    this.answering ||= text.trim() !== '';
    (this.growing ??= this.newMessage()).write(text);
    if (!this.throttled) this.draw();
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') {
      this.growing?.end();
      this.growing = undefined;
      if (this.answering) this.status?.outdate();
      this.answering = false;
    } else if (this.status) {
      this.status.hear(event);
      if (!this.throttled) this.draw();
    }
  }

  private newMessage(): GrowingMessage {
    const { chunking, mode, blocks } = this.settings;
    return new GrowingMessage(chunking, mode === 'block' ? blocks : undefined, (message) => this.emitAnswer(message));
  }

  private emitAnswer(update: Update): void {
    this.status?.replaced();
    this.outlet.emit(update);
  }

  private draw(): void {
    const { mode, throttleMs } = this.settings;
    const draft = this.answering ? mode !== 'progress' && this.growing?.redraw() : this.status?.redraw();
    if (draft && this.answering) this.emitAnswer(draft);
    else if (draft) this.outlet.emit(draft);
    this.throttled = Boolean(draft) && throttleMs > 0;
    if (this.throttled) this.timer.set(throttleMs);
  }
}
