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
  readonly inForce: (plan: Plan) => number;
}

export const SIZES: readonly Size[] = [
  {
    label: 'Shortest block',
    key: 'agents.defaults.blockStreamingChunk.minChars',
    mode: 'blocks',
    inForce: ({ blocks }) => blocks.minChars,
  },
  {
    label: 'Longest block',
    key: 'agents.defaults.blockStreamingChunk.maxChars',
    mode: 'blocks',
    inForce: ({ blocks }) => blocks.maxChars,
  },
  {
    label: 'Shortest merge',
    key: 'channels.*.streaming.block.coalesce.minChars',
    mode: 'blocks',
    inForce: ({ coalesce }) => coalesce.minChars,
  },
  {
    label: 'Merge idle (ms)',
    key: 'channels.*.streaming.block.coalesce.idleMs',
    mode: 'blocks',
    inForce: ({ coalesce }) => coalesce.idleMs,
  },
  {
    label: 'Shortest step',
    key: 'channels.*.streaming.preview.chunk.minChars',
    mode: 'block',
    inForce: ({ draft }) => draft.blocks.minChars,
  },
  {
    label: 'Longest step',
    key: 'channels.*.streaming.preview.chunk.maxChars',
    mode: 'block',
    inForce: ({ draft }) => draft.blocks.maxChars,
  },
  { label: 'Message limit', key: 'channels.*.textChunkLimit', inForce: ({ chunk }) => chunk.textChunkLimit },
  { label: 'Line limit', key: 'channels.*.maxLinesPerMessage', inForce: ({ chunk }) => chunk.maxLinesPerMessage },
];

export interface FormSettings {
  readonly reply: string;
  /** Whether tools, sources, a file and buttons come with the text. */
  readonly agent: boolean;
  readonly platform: Platform;
  readonly chat: Target['chat'];
  readonly mode: Mode;
  /** The mode of `humanDelay`, which paces blocks only. */
  readonly pauses: string;
  /** As typed, by label. One that is blank or missing keeps its default. */
  readonly sizes: Readonly<Record<string, string>>;
  readonly tokensPerSecond: number;
  readonly connection: 'good' | 'slow' | 'failing';
  /** When the reader pressed Stop, in milliseconds. */
  readonly stopAt?: number | undefined;
}

export const countsIn = (mode: Mode, size: Size): boolean => (size.mode ?? mode) === mode;

export const keyOn = (platform: Platform, key: string): string => key.replace('*', configName(PLATFORMS[platform]));
