import type { ConfigProblem } from './types.js';

/** A configuration cannot be used. The message lists every problem, one a line. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';

  constructor(readonly problems: readonly ConfigProblem[]) {
    const lines = problems.map(({ message }) => message);
    super(lines.length === 1 ? lines[0] : [`The configuration has ${lines.length} problems:`, ...lines].join('\n  '));
  }
}
