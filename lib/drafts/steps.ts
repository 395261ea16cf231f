import { timeOf, type ToolUse } from '../model/index.js';
import { beginning, oneLine } from './shorten.js';

/** Pictures need no translation. */
const iconOf = ({ done, error, waiting }: ToolUse): string => (error ? '❌' : done ? '✅' : waiting ? '⏸️' : '⏳');

/** A tool that has succeeded shows none, because the last thing that it yielded is often its result. */
export const progressOf = ({ done, error, progress = '' }: ToolUse): string =>
  done && !error ? '' : oneLine(progress);

/** A tool's line in the checklist, such as `⏳ runTests · 3 of 10 · 0:20`. Its name and progress share `length`. */
export function stepLine(tool: ToolUse, length: number): string {
  const parts = [beginning(oneLine(tool.name), length >> 2), beginning(progressOf(tool), length >> 1), timeOf(tool)];
  return `${iconOf(tool)} ${parts.filter(Boolean).join(' · ')}`;
}

/** At most `count` tools, in order: the latest, but one that has ended gives way to one that has not. */
export function latestSteps(tools: readonly ToolUse[], count: number): ToolUse[] {
  const byWorth = [...tools.filter(({ done }) => done), ...tools.filter(({ done }) => !done)];
  const kept = new Set(byWorth.slice(Math.max(0, tools.length - count)));
  return tools.filter((tool) => kept.has(tool));
}
