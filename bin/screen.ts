import wrapAnsi from 'wrap-ansi';
import type { Io } from './command.js';

/** The codes that turn each style on and off. */
const STYLES = {
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  strike: [9, 29],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;

export type Style = keyof typeof STYLES;

// Row by row, because tmux copies the screen to its scrollback when all of it is cleared at once.
const eraseRowsAbove = (rows: number): string => '\x1b[F\x1b[2K'.repeat(rows);

/** Standard output as rows that stay, above a preview that each write replaces. A file or pipe has no preview. */
export interface Screen {
  /** The most rows that a preview can have. */
  readonly liveRows: number;
  /** Breaks text into rows that leave `margin` columns free. Only a terminal has a width. */
  wrap(text: string, margin?: number): string[];
  paint(style: Style, text: string): string;
  print(rows: readonly string[]): void;
  preview(rows: readonly string[]): void;
}

export function openScreen({ stdout, env }: Io, { live }: { live: boolean }): Screen {
  const terminal = stdout.isTTY === true && env.TERM !== 'dumb';
  let previewRows = 0;

  const write = (rows: readonly string[]): void => {
    // One write, so that the terminal never shows the gap between erasing and drawing.
    stdout.write(eraseRowsAbove(previewRows) + rows.map((row) => `${row}\n`).join(''));
  };

  // A terminal that does not know its size reports 0.
  return {
    get liveRows() {
      // The cursor takes a row, and cannot go back to one that has scrolled away.
      return terminal && live ? (stdout.rows || 24) - 1 : 0;
    },
    wrap(text, margin = 0) {
      const width = Math.max(2, (stdout.columns || 80) - margin);
      return (terminal ? wrapAnsi(text, width, { hard: true, trim: false }) : text).split('\n');
    },
    paint(style, text) {
      const [on, off] = STYLES[style];
      return terminal && !env.NO_COLOR ? `\x1b[${on}m${text}\x1b[${off}m` : text;
    },
    print(rows) {
      write(rows);
      previewRows = 0;
    },
    preview(rows) {
      const visible = rows.slice(-this.liveRows);
      write(visible);
      previewRows = visible.length;
    },
  };
}
