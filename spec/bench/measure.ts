import { spawnSync } from 'node:child_process';

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** The milliseconds that `work` takes, in each of some rounds. Quick work is repeated to fill a round. */
export async function timeRounds(work: () => unknown, rounds: number, roundMs: number): Promise<number[]> {
  const times: number[] = [];
  while (times.length < rounds) {
    const start = performance.now();
    let runs = 0;
    do {
      const result = work();
      if (result instanceof Promise) await result;
      runs += 1;
    } while (performance.now() - start < roundMs);
    times.push((performance.now() - start) / runs);
  }
  return times;
}

/** The bytes of heap in use after a full collection. It needs `--expose-gc`. */
export function liveHeap(): number {
  gc!();
  gc!();
  return process.memoryUsage().heapUsed;
}

/** Runs a new Node process to its end, and gives its output. */
export function runNode(args: readonly string[], input = ''): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed:\n${stderr}`);
  return stdout;
}

/** The milliseconds that a new process takes to import a module, once it has imported those in `before`. */
export function importTime(module: string, before: readonly string[] = []): number {
  const script = `${before.map((name) => `await import('${name}');`).join('')}
    const start = performance.now();
    await import('${module}');
    console.log(performance.now() - start);`;
  return median(Array.from({ length: 7 }, () => Number(runNode(['--input-type=module', '--eval', script]))));
}
