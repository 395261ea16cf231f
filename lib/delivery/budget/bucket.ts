import type { Subscription } from 'rxjs';
import type { Rate } from '../../model/index.js';

/** How much of a rate previews and typing may use. The rest is kept free for messages. */
const OPTIONAL_SHARE = { ofWindow: 2 / 3, ofBurst: 1 / 10 };

/** A rate with no limit, whose key can still be paused. */
export const unlimited = (key: string): Rate => ({ key, calls: Infinity, perMs: 0 });

/** How many calls of a rate are open to messages, or to optional calls. */
export function allowance({ calls, burst }: Rate, urgent: boolean): number {
  const share = urgent ? 1 : burst ? OPTIONAL_SHARE.ofBurst : OPTIONAL_SHARE.ofWindow;
  return Math.max(1, Math.floor((burst ?? calls) * share));
}

/**
 * The rates that a message uses in place of this one. A call that a preview took from a burst would hold up every message of a queue that
 * forms later. So messages keep to the rest of the burst, counted apart, and their pace does not depend on previews.
 */
export function forMessages(rate: Rate): Rate[] {
  const burst = (rate.burst ?? 0) - allowance(rate, false);
  return burst >= 1 ? [rate, { ...rate, key: `${rate.key}#messages`, burst }] : [rate];
}

/** How long one call of a burst takes to come back. */
export const refillMs = ({ calls, perMs }: Rate): number => Math.ceil(perMs / calls);

/**
 * The use of one key's rate. A call holds its slot until `perMs` after it ends: the platform saw it at some time
 * before then, so no delay on the way can bunch calls up. The slots of a burst come back one after another.
 */
export class Bucket<Waiter> {
  /** The calls that this key is holding up, in turn. */
  readonly messages = new Set<Waiter>();
  readonly optionals = new Set<Waiter>();
  timer: Subscription | undefined;
  pausedUntil = -Infinity;

  private inFlight = 0;
  private optionalsInFlight = 0;
  /** When the slots of finished calls come back, earliest first. */
  private readonly returns: number[] = [];
  private optionalFrom = -Infinity;

  constructor(public rate: Rate) {}

  /** When a call may start. `Infinity` while that depends on a call in flight. */
  readyAt(now: number, urgent: boolean): number {
    while ((this.returns[0] ?? Infinity) <= now) this.returns.shift();
    // Previews have a small part of a burst. If messages in flight counted, one slow message would use all of it.
    const inFlight = this.rate.burst && !urgent ? this.optionalsInFlight : this.inFlight;
    const excess = inFlight + this.returns.length - allowance(this.rate, urgent);
    const slotAt = excess < 0 ? now : (this.returns[excess] ?? Infinity);
    return Math.max(slotAt, this.pausedUntil, urgent ? now : this.optionalFrom);
  }

  start(now: number, urgent: boolean): void {
    this.inFlight += 1;
    if (!urgent) this.optionalsInFlight += 1;
    if (urgent || this.rate.burst) return;
    // Optional calls are spaced evenly, at most two together, so previews do not use up a minute's calls in seconds.
    const gap = Math.ceil(this.rate.perMs / allowance(this.rate, false));
    this.optionalFrom = Math.max(this.optionalFrom, now - gap) + gap;
  }

  end(now: number, urgent: boolean): void {
    this.inFlight -= 1;
    if (!urgent) this.optionalsInFlight -= 1;
    const { rate, returns } = this;
    returns.push(rate.burst ? Math.max(now, returns.at(-1) ?? now) + refillMs(rate) : now + rate.perMs);
  }

  isIdle(now: number): boolean {
    const busyUntil = Math.max(this.returns.at(-1) ?? now, this.pausedUntil, this.optionalFrom);
    return busyUntil <= now && this.inFlight + this.messages.size + this.optionals.size === 0;
  }
}
