import { markdown, plainText } from 'rxjs-reply';
import type { Plan, Target } from 'rxjs-reply';
import * as platforms from '../../../channels/index.js';
import { configName } from '../../../lib/config/inForce.js';

export const PLATFORMS = { ...platforms, markdown, plainText };
export type Platform = keyof typeof PLATFORMS;

const TITLES: Partial<Record<Platform, string>> = {
  googleChat: 'Google Chat',
  whatsapp: 'WhatsApp',
  plainText: 'Plain text',
};
export const titleOf = (platform: Platform): string =>
  TITLES[platform] ?? platform.replace(/^./, (first) => first.toUpperCase());

/** The last three are the kinds of draft, under their names in a configuration. */
export type Mode = 'final' | 'blocks' | 'partial' | 'block' | 'progress';

export interface Size {
  readonly label: string;
  /** Its place in a configuration, where `*` stands for the platform. */
  readonly key: string;
  /** The one mode in which it counts, unless it counts in all. */
  readonly mode?: Mode;
  /** A value to suggest to someone who typed a bad one. */
  readonly example: number;
  readonly inForce: (plan: Plan) => number;
}

export const SIZES: readonly Size[] = [
  {
    label: 'Shortest block',
    example: 200,
    key: 'agents.defaults.blockStreamingChunk.minChars',
    mode: 'blocks',
    inForce: ({ blocks }) => blocks.minChars,
  },
  {
    label: 'Longest block',
    example: 1200,
    key: 'agents.defaults.blockStreamingChunk.maxChars',
    mode: 'blocks',
    inForce: ({ blocks }) => blocks.maxChars,
  },
  {
    label: 'Shortest merge',
    example: 800,
    key: 'channels.*.streaming.block.coalesce.minChars',
    mode: 'blocks',
    inForce: ({ coalesce }) => coalesce.minChars,
  },
  {
    label: 'Merge idle (ms)',
    example: 1000,
    key: 'channels.*.streaming.block.coalesce.idleMs',
    mode: 'blocks',
    inForce: ({ coalesce }) => coalesce.idleMs,
  },
  {
    label: 'Shortest step',
    example: 200,
    key: 'channels.*.streaming.preview.chunk.minChars',
    mode: 'block',
    inForce: ({ draft }) => draft.blocks.minChars,
  },
  {
    label: 'Longest step',
    example: 800,
    key: 'channels.*.streaming.preview.chunk.maxChars',
    mode: 'block',
    inForce: ({ draft }) => draft.blocks.maxChars,
  },
  {
    label: 'Message limit',
    example: 2000,
    key: 'channels.*.textChunkLimit',
    inForce: ({ chunk }) => chunk.textChunkLimit,
  },
  {
    label: 'Line limit',
    example: 20,
    key: 'channels.*.maxLinesPerMessage',
    inForce: ({ chunk }) => chunk.maxLinesPerMessage,
  },
];

/** What the reader did to the reply. Times are in milliseconds. */
export interface Actions {
  /** When they pressed Stop. */
  readonly stopAt?: number | undefined;
  /** The button that they pressed under the agent's question. */
  readonly answer?: { readonly at: number; readonly messageId: string; readonly data: string } | undefined;
}

export interface FormSettings extends Actions {
  readonly reply: string;
  /** Whether tools, sources, a file and buttons come with the text. */
  readonly agent: boolean;
  /** Whether three pictures follow it. */
  readonly album: boolean;
  /** Whether it ends on a request for approval. */
  readonly approval: boolean;
  /** Whether a draft's status lists the tools. */
  readonly checklist: boolean;
  readonly platform: Platform;
  readonly chat: Target['chat'];
  readonly mode: Mode;
  /** The mode of `humanDelay`, which paces blocks only. */
  readonly pauses: string;
  /** As typed, by label. One that is blank or missing keeps its default. */
  readonly sizes: Readonly<Record<string, string>>;
  readonly tokensPerSecond: number;
  readonly connection: 'good' | 'slow' | 'failing';
}

export const countsIn = (mode: Mode, size: Size): boolean => (size.mode ?? mode) === mode;

export const keyOn = (platform: Platform, key: string): string => key.replace('*', configName(PLATFORMS[platform]));
