import { cpus, loadavg } from 'node:os';

/** Three digits at least, and no fraction from 100 up. */
export const figure = (value: number): string =>
  value.toLocaleString('en', Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

/** Prints the method, the machine and the head of a Markdown table. Gives the function that prints a row. */
export function openTable(method: string, names: readonly string[], [first = '', ...headings]: readonly string[]) {
  const widths = [Math.max(...[first, ...names].map((name) => name.length))];
  widths.push(...headings.map((heading) => Math.max(10, heading.length)));
  const row = (...cells: (string | number)[]): void => {
    const texts = cells.map((cell) => (typeof cell === 'number' ? figure(cell) : cell));
    console.log(
      `| ${texts.map((text, at) => (at ? text.padStart(widths[at]!) : text.padEnd(widths[0]!))).join(' | ')} |`,
    );
  };

  console.log(`${method}\n`);
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load average ${loadavg()[0]}.\n`);
  row(first, ...headings);
  row(...widths.map((width, at) => (at ? ':' : '').padStart(width, '-')));
  return row;
}

/** The cell that says whether a target was met. A miss also fails the run. */
export function verdict(met: boolean): string {
  if (!met) process.exitCode = 1;
  return met ? 'yes' : 'NO';
}
