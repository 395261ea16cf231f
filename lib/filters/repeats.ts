import { codeAt, lengthOf } from '../support/fastStrings.js';

/** A stretch counts as `repeating` once it has come this often, over this many characters. */
const REPEATING = { times: 10, chars: 600 };
/** A long stretch gets two more turns in which to move on, even if ten of it pass the characters. */
const ENDLESS = { times: 12, chars: 8000 };

/** How many characters it remembers at most, and after how many it looks for a repeat. Both are powers of two. */
const MEMORY = 8192;
const STEP = 256;

export type RepeatState = 'new' | 'repeating' | 'endless';

/**
 * Follows a text, and tells whether its end repeats one stretch. Each character costs one comparison, with the character
 * a `period` before it. Only at every 256th does it look for a better period, so the slicing of the text cannot matter.
 */
export class Repeats {
  /** What is true of the character at which `read` stopped. */
  state: RepeatState = 'new';
  /** The low byte of each of the latest characters, as a ring that grows with the text. */
  private bytes = new Uint8Array(STEP);
  private length = 0;
  /** The length of the stretch that may be repeating, and how many characters in a row have agreed with that. */
  private period = 1;
  private agreed = 0;

  /** Reads a text from an index on. Returns the index of the first character that changes the state, or the length. */
  read(text: string, from: number): number {
    const end = lengthOf(text);
    for (let at = from; at < end; at += 1) {
      const code = codeAt(text, at);
      this.add(code & 0xff);
      const state = this.stateNow();
      // The two halves of a surrogate pair stay together.
      if (state === this.state || (code & 0xfc00) === 0xdc00) continue;
      this.state = state;
      return at;
    }
    return end;
  }

  /** How many more characters are sure to be `new`, whatever they are. */
  room(): number {
    if (this.state !== 'new') return 0;
    const untilRepeating = Math.max(REPEATING.chars, this.period * REPEATING.times) - this.period - this.agreed;
    return Math.min(untilRepeating, STEP - 1 - (this.length % STEP));
  }

  private stateNow(): RepeatState {
    const { period } = this;
    const chars = period + this.agreed;
    if (chars <= REPEATING.chars) return 'new';
    // Counting whole turns makes the text that was passed on end where the stretch does.
    if (chars <= period * Math.max(REPEATING.times, Math.ceil(REPEATING.chars / period))) return 'new';
    return chars > Math.max(ENDLESS.chars, period * ENDLESS.times) ? 'endless' : 'repeating';
  }

  private add(byte: number): void {
    const { bytes, length } = this;
    const last = bytes.length - 1;
    this.agreed = length > 0 && bytes[(length - this.period) & last] === byte ? this.agreed + 1 : 0;
    bytes[length & last] = byte;
    this.length += 1;
    if ((this.length & (STEP - 1)) === 0) this.lookBack();
  }

  private lookBack(): void {
    const { bytes, length } = this;
    this.findPeriod();
    if (length !== bytes.length || length === MEMORY) return;
    this.bytes = new Uint8Array(2 * bytes.length);
    this.bytes.set(bytes);
  }

  /** Takes the period with which the end of the text agrees furthest back, and of two such the shorter. */
  private findPeriod(): void {
    const { bytes, length } = this;
    const last = bytes.length - 1;
    const known = Math.min(length, MEMORY);
    // A long stretch takes long to repeat, so it is looked for less often: one of 1,024 at every 1,024th character.
    const longest = length & -length;
    let best = this.agreed;
    let decisive = bytes[(length - 1 - best) & last];
    for (let period = 1; period <= longest && period + best < known; period += 1) {
      // A better period has to agree at the character where the best so far does not, which rules out most at once.
      if (bytes[(length - 1 - best - period) & last] !== decisive) continue;
      let agreed = 0;
      while (
        agreed + period < known &&
        bytes[(length - 1 - agreed) & last] === bytes[(length - 1 - agreed - period) & last]
      )
        agreed += 1;
      if (agreed <= best) continue;
      this.period = period;
      best = agreed;
      decisive = bytes[(length - 1 - best) & last];
    }
    this.agreed = best;
  }
}
