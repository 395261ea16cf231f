import { ConfigError } from 'rxjs-reply';
import type { Plan } from 'rxjs-reply';
import { keyOn, PLATFORMS, SIZES, titleOf } from './settings.js';
import type { Platform, Size } from './settings.js';

export const REPLY_FIELD = 'Reply';

export interface Problem {
  /** The field that it is shown under. */
  readonly label: string;
  readonly message: string;
}

/** Settings that the library takes, but that the page cannot play. */
export class FieldError extends Error implements Problem {
  constructor(
    readonly label: string,
    message: string,
  ) {
    super(message);
  }
}

/** The library's range goes up to the longest that a timer can wait, which helps nobody to pick a size. */
function usableRange({ label, example }: Size, least: string, platform: Platform): string {
  const { platformLimit } = PLATFORMS[platform];
  if (label === 'Message limit' && platformLimit < Infinity) return ` from ${least} to ${platformLimit}`;
  return `, ${least} or more, such as ${example}${label === 'Line limit' ? ', or “none”' : ''}`;
}

/** What the library says of a key, said of its field. */
function onField({ key, message }: { key?: string; message: string }, platform: Platform): Problem {
  const worded = SIZES.reduce((text, size) => text.replaceAll(keyOn(platform, size.key), size.label), message);
  const field = SIZES.find((size) => keyOn(platform, size.key) === key);
  return {
    label: field?.label ?? REPLY_FIELD,
    message: worded
      .replace(/ from (\d+) to \d+/, (range, least: string) => (field ? usableRange(field, least, platform) : range))
      .replace(`the textChunkLimit of ${platform}`, 'the Message limit')
      .replace(`of ${platform}`, `of ${titleOf(platform)}`),
  };
}

export function problemsOf(error: unknown, platform: Platform): Problem[] {
  if (error instanceof FieldError) return [error];
  if (error instanceof ConfigError) return error.problems.map((problem) => onField(problem, platform));
  return [{ label: REPLY_FIELD, message: error instanceof Error ? error.message : String(error) }];
}

/** The sizes that the library did not take as typed. The reply plays all the same. */
export const adjustmentsOf = ({ notes }: Plan, platform: Platform): Problem[] =>
  notes.filter(({ code }) => code === 'adjusted').map((note) => onField(note, platform));
