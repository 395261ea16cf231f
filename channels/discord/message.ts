import type { TransportOptions } from '../../lib/delivery/transport.js';
import { choice, count, refuse, within } from '../../lib/options.js';
import type { Content } from '../../lib/types.js';

export const SUPPRESS_EMBEDS = 1 << 2;
export const EPHEMERAL = 1 << 6;
const COMPONENTS_ONLY = 1 << 15;

/** Further fields of every message, as Discord's API names them. */
export interface DiscordExtra {
  /** Added to the flag that hides link previews. */
  readonly flags?: number | undefined;
  /** Replaces the default, which notifies nobody. */
  readonly allowed_mentions?: object | undefined;
  readonly [field: string]: unknown;
}

export interface Bodies {
  readonly create: (content: Content) => { readonly flags: number };
  readonly edit: (content: Content) => object;
}

function readExtra(extra: DiscordExtra): DiscordExtra {
  const taken = ['content', 'nonce', 'enforce_nonce', 'message_reference'].find((name) => extra[name] !== undefined);
  if (taken) throw new RangeError(`${taken} must be left out, because the transport sets it.`);
  if (count('flags', extra.flags ?? 0, 0) & COMPONENTS_ONLY) {
    refuse('flags', 'without IS_COMPONENTS_V2, which forbids text', extra.flags);
  }
  return extra;
}

export function bodies(options: TransportOptions<DiscordExtra>): Bodies {
  const extra = within('extra', options.extra, readExtra);
  const flags = (extra.flags ?? 0) | (choice('linkPreview', options.linkPreview, [false, true]) ? 0 : SUPPRESS_EMBEDS);
  // A message keeps its flags through an edit, but its mentions are read afresh.
  const edit = ({ text }: Content): object => ({
    content: text,
    allowed_mentions: extra.allowed_mentions ?? { parse: [] },
  });
  return { create: (content) => ({ ...extra, ...edit(content), flags }), edit };
}

export function readMessage(answer: unknown): { readonly id: string; readonly flags: number } {
  const { id, flags = 0 } = Object(answer);
  if (typeof id !== 'string') throw new Error("Discord's answer holds no message.");
  return { id, flags };
}

/** The error does not show the value, which may be a token in the wrong place. */
export function snowflake(name: string, value: string): string {
  if (typeof value === 'string' && /^\d{1,20}$/.test(value)) return value;
  throw new RangeError(`${name} must be a Discord id, which is a string of digits.`);
}
