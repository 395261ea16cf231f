import { choice, type Content, type TransportOptions } from '../../lib/transport/index.js';
import { readExtra, type DiscordExtra } from './options.js';

export const SUPPRESS_EMBEDS = 1 << 2;
export const EPHEMERAL = 1 << 6;

interface Bodies {
  readonly create: (content: Content) => { readonly flags: number };
  readonly edit: (content: Content) => object;
}

export function bodies(options: TransportOptions<DiscordExtra>): Bodies {
  const extra = readExtra(options.extra);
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
