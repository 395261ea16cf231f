import type { Update } from '../model/index.js';

/** The code block that a message's file was made of, if it was. It is read from the bytes, which a user may have changed. */
export function codeOf(update: Update): string | undefined {
  const file = update.type === 'message' ? update.file : undefined;
  if (file?.language === undefined) return undefined;
  const code = new TextDecoder().decode(file.data).replace(/\n$/, '');
  let fence = '```';
  for (const [run] of code.matchAll(/`{3,}/g)) if (run.length >= fence.length) fence = `${run}\``;
  return `${fence}${file.language.replace(/[`\s]/g, '')}\n${code}\n${fence}`;
}
