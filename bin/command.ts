import type { Readable, Writable } from 'node:stream';
import type { ReadStream, WriteStream } from 'node:tty';

export type Input = Readable & Partial<Pick<ReadStream, 'isTTY'>>;
export type Output = Writable & Partial<Pick<WriteStream, 'isTTY' | 'columns' | 'rows'>>;

/** The part of `process` that a command may use. */
export interface Io {
  readonly stdin: Input;
  readonly stdout: Output;
  readonly stderr: Output;
  readonly env: NodeJS.ProcessEnv;
}

export interface Command {
  /** What the command does, for the list of commands. */
  readonly summary: string;
  readonly help: string;
  run(args: string[], io: Io): Promise<void>;
}

/** The command line itself is wrong, as opposed to the reply it names. */
export class UsageError extends Error {}
