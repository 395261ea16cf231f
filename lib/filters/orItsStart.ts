/** A piece of a pattern: the syntax of a group or a repeat, or else what matches one character. */
const PIECE = /(\(\?[:=]|[()|?*+]|\{[\d,]+\})|\[(?:\\.|[^\]\\])*\]|\\u\w{4}|\\x\w\w|\\.|./gsu;

/**
 * The source of a pattern that matches what this one does, and also any start of that with which the text ends.
 * So `<think>` also matches the end of `Hi <th`. Each character may be the end instead: `ab` becomes `(?:a|$)(?:b|$)`.
 */
export const orItsStart = ({ source }: RegExp): string =>
  `(?:${source.replace(PIECE, (piece, syntax?: string) => syntax ?? `(?:${piece}|$)`)})`;
