import type { Update } from '../model/index.js';

/**
 * The part of the answer that a message's file was made of, if any. A code block is read from the bytes, which a user may
 * have changed.
 */
export function textBehind(update: Update): string | undefined {
  const file = update.type === 'message' ? update.file : undefined;
  if (file?.standsFor !== undefined || file?.language === undefined) return file?.standsFor;
  const code = new TextDecoder().decode(file.data).replace(/\n$/, '');
  let fence = '```';
  for (const [run] of code.matchAll(/`{3,}/g)) if (run.length >= fence.length) fence = `${run}\``;
  return `${fence}${file.language.replace(/[`\s]/g, '')}\n${code}\n${fence}`;
}
