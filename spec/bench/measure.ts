import { spawnSync } from 'node:child_process';

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** The CPU time of this process so far, in milliseconds. A busy machine changes it far less than it does the clock. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The milliseconds of CPU that `work` takes, in each of some rounds. Quick work is repeated to fill a round. */
export async function timeRounds(work: () => unknown, rounds: number, roundMs: number): Promise<number[]> {
  const times: number[] = [];
  while (times.length < rounds) {
    // The clock ends the round, since it is the cheaper to read.
    const [start, cpuBefore] = [performance.now(), cpuMs()];
    let runs = 0;
    do {
      const result = work();
      if (result instanceof Promise) await result;
      runs += 1;
    } while (performance.now() - start < roundMs);
    times.push((cpuMs() - cpuBefore) / runs);
  }
  return times;
}

/** The milliseconds that a new Node process takes, by the clock. The median of three. */
export const processTime = (args: readonly string[], input?: string): number =>
  median(
    Array.from({ length: 3 }, () => {
      const start = performance.now();
      runNode(args, input);
      return performance.now() - start;
    }),
  );

/** The bytes of heap in use after a full collection. It needs `--expose-gc`. */
export function liveHeap(): number {
  gc!();
  gc!();
  return process.memoryUsage().heapUsed;
}

/** Runs a new Node process to its end, and gives its output. */
function runNode(args: readonly string[], input = ''): string {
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
