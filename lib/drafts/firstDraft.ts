import type { Update } from '../model/index.js';
import type { Alarm } from '../support/operate.js';

const LONGEST_WAIT_MS = 1000;

/** Holds back the draft that begins a preview, where that is a new message whose notification would say only "I". */
export class FirstDraft {
  /** `empty`: the chat has no preview. `waiting`: there is text, but too little. `open`: drafts may leave. */
  private state: 'empty' | 'waiting' | 'open' = 'empty';
  private readonly timer: Alarm;

  constructor(
    private readonly settings: { readonly firstChars: number; readonly throttleMs: number },
    alarm: (ring: () => void) => Alarm,
    draw: () => void,
  ) {
    this.timer = alarm(() => {
      this.state = 'open';
      draw();
    });
  }

  /** Whether a draft of so many characters has to wait. If so, `draw` is called when it has waited long enough. */
  holds(chars: number): boolean {
    const { firstChars, throttleMs } = this.settings;
    if (this.state === 'open' || chars >= firstChars || throttleMs === 0) return false;
    if (this.state === 'empty') this.timer.set(Math.min(throttleMs, LONGEST_WAIT_MS));
    this.state = 'waiting';
    return true;
  }

  hear({ type }: Update): void {
    this.timer.clear();
    this.state = type === 'message' ? 'empty' : 'open';
  }
}
