/**
 * Whether requests share memory but not timers or I/O, as on Cloudflare's `workerd`. There, one reply must never
 * call into another: each has to poll for what it awaits.
 */
export const keepsRequestsApart = (): boolean =>
  (globalThis as { navigator?: { userAgent?: string } }).navigator?.userAgent === 'Cloudflare-Workers';

export const POLL_EVERY_MS = 20;
/** A request can be ended without notice. It is taken to be over once it has not polled for this long. */
export const ABANDONED_AFTER_MS = 3000;
