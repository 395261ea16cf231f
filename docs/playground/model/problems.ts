import { ConfigError } from 'rxjs-reply';
import { keyOn, SIZES } from './settings.js';
import type { Platform } from './settings.js';

export interface Problem {
  readonly message: string;
  /** The size at fault, if it is one. */
  readonly label?: string | undefined;
}

/** An error in the page's words: a size goes by its label, not by its key. */
export function problemsOf(error: unknown, platform: Platform): Problem[] {
  if (!(error instanceof ConfigError)) return [{ message: error instanceof Error ? error.message : String(error) }];
  return error.problems.map(({ key, message }) => ({
    label: SIZES.find((size) => keyOn(platform, size) === key)?.label,
    message: SIZES.reduce((text, size) => text.replaceAll(keyOn(platform, size), size.label), message),
  }));
}
