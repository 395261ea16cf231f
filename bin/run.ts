import { ConfigError } from '../index.js';
import { UsageError, type Command, type Io } from './command.js';
import { explain } from './explain/command.js';
import { printable } from './printable.js';
import { replay } from './replay/command.js';
import { split } from './split/command.js';

const COMMANDS = new Map<string, Command>([
  ['replay', replay],
  ['split', split],
  ['explain', explain],
]);

const HELP = `Usage: rxjs-reply <command> [options]

Commands:
${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`).join('\n')}

Run rxjs-reply <command> --help for a command's options.
`;

const isHelp = (arg: string): boolean => arg === '--help' || arg === '-h';

/** Runs a command line and gives its exit code. */
export async function run([name = '--help', ...args]: string[], io: Io): Promise<number> {
  const command = COMMANDS.get(name);
  try {
    if (isHelp(name)) io.stdout.write(HELP);
    else if (!command) throw new UsageError(`Unknown command "${name}". Try rxjs-reply --help.`);
    else if (args.some(isHelp)) io.stdout.write(command.help);
    else await command.run(args, io);
    return 0;
  } catch (error) {
    return report(error, io);
  }
}

/** Writes an error as one line, or a configuration's problems as one each, and gives its exit code. */
export function report(error: unknown, { stderr }: Io): number {
  const message = error instanceof Error ? error.message : String(error);
  stderr.write(`rxjs-reply: ${printable(error instanceof ConfigError ? message : message.replaceAll('\n', ' '))}\n`);
  return error instanceof UsageError ? 2 : 1;
}
