import { count, extraWithout, refuse, type TransportOptions } from '../../lib/transport/index.js';

const RESERVED = ['content', 'nonce', 'enforce_nonce', 'message_reference'];
const COMPONENTS_ONLY = 1 << 15;

/** Further fields of every message, as Discord's API names them. */
export interface DiscordExtra {
  /** Added to the flag that hides link previews. */
  readonly flags?: number | undefined;
  /** Replaces the default, which notifies nobody. */
  readonly allowed_mentions?: object | undefined;
  readonly [field: string]: unknown;
}

/** What both transports put into their messages. */
export interface MessageOptions extends TransportOptions<DiscordExtra> {
  /** The id of a user to notify, once in each reply. */
  readonly mention?: string | undefined;
}

export function readExtra(given: DiscordExtra | undefined): DiscordExtra {
  const extra = extraWithout(RESERVED, given);
  if (count('extra.flags', extra.flags ?? 0, 0) & COMPONENTS_ONLY) {
    refuse('extra.flags', 'without IS_COMPONENTS_V2, which forbids text', extra.flags);
  }
  return extra;
}

/** The error does not show the value, which may be a token in the wrong place. */
export function snowflake(name: string, value: string): string {
  if (typeof value === 'string' && /^\d{1,20}$/.test(value)) return value;
  throw new RangeError(`${name} must be a Discord id, which is a string of digits.`);
}

/** The client does not tell its bot's id, so the account is all that tells two bots apart. */
export const botKey = (account = 'default'): string => `discord:bot:${account}`;
