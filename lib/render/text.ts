export const ZERO_WIDTH_SPACE = '\u200b';
export const WORD_JOINER = '\u2060';

/** Begins a task on a platform that has no task lists. */
export const checkBox = (checked: boolean): string => (checked ? '☑ ' : '☐ ');

/** A web address in the form that platforms accept, or nothing for any other kind of target. */
export function webAddress(url: string): string | undefined {
  if (!/^https?:\/\/[^\s/]\S*$/i.test(url) || !URL.canParse(url)) return undefined;
  return url.replace(/[<>\\"`]/g, encodeURIComponent);
}
