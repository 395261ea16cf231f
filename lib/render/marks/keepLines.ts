const NO_BREAK_SPACE = '\u00a0';
const HARD_BREAK = '  \n';
const QUOTE = '> ';
const FENCE = /^`{3,}(?=[^`]*$)/;

/** Markdown drops the spaces that begin a line, and makes a list of a number there. */
const asText = (line: string): string =>
  line.replace(/^ +/, (indent) => NO_BREAK_SPACE.repeat(indent.length)).replace(/^\d+(?=[.)](?: |$))/, '$&\\');

/**
 * Makes lines show as they are set out, where Markdown would run them together. A line is changed only by what comes
 * before it, so that a growing text keeps its start, as a stream needs.
 */
export function keepLines(text: string): string {
  let written = '';
  let fence: string | undefined;
  /** The margin of the paragraph that the line before belongs to, if it does to one. */
  let paragraph: string | undefined;
  for (const [index, line] of text.split('\n').entries()) {
    const margin = line.startsWith(QUOTE) ? QUOTE : '';
    const rest = line.slice(margin.length);
    const wasCode = fence !== undefined;
    fence = wasCode ? (rest === fence ? undefined : fence) : FENCE.exec(rest)?.[0];
    const isProse = !wasCode && fence === undefined && rest !== '';
    // With no blank line, text would join the quote above it.
    if (isProse && paragraph === QUOTE && margin === '') written += '\n\n';
    else if (index > 0) written += isProse && paragraph === margin ? HARD_BREAK : '\n';
    written += isProse ? margin + asText(rest) : line;
    paragraph = isProse ? margin : undefined;
  }
  return written;
}
