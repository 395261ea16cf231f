import * as E from 'fp-ts/lib/Either.js';
import { pipe } from 'fp-ts/lib/function.js';
import JSON5 from 'json5';
import { describeType, isObject } from '../support/describe.js';
import { byteLength } from '../support/text.js';
import { ConfigError } from './configError.js';
import { ROOT } from './layout.js';
import { readSection } from './readSection.js';
import type { Config, ConfigProblem, Finding } from './types.js';

export const MAX_CONFIG_BYTES = 5_000_000;

type Checked<T> = E.Either<readonly ConfigProblem[], T>;

/**
 * Reads the streaming keys of an OpenClaw configuration, from JSON5 text or an object, and leaves the rest alone.
 * It throws one `ConfigError` that lists every problem.
 *
 * @example
 * const config = parseConfig(await readFile('openclaw.json', 'utf8'));
 */
export function parseConfig(textOrObject: string | object): Config {
  return pipe(
    typeof textOrObject === 'string' ? parseText(textOrObject) : E.right(textOrObject),
    E.filterOrElseW(isObject, (value) => [
      { message: `The configuration must be an object, or the JSON5 text of one, but it is ${describeType(value)}.` },
    ]),
    E.flatMap((file) => gather(readSection(ROOT, file, { key: '', scope: {} }))),
    E.getOrElseW((problems) => {
      throw new ConfigError(problems);
    }),
  );
}

function parseText(text: string): Checked<unknown> {
  if (text.length > MAX_CONFIG_BYTES || byteLength(text) > MAX_CONFIG_BYTES) {
    return E.left([{ message: 'The configuration is larger than 5 MB. Check that it is the right file.' }]);
  }
  return E.tryCatch(
    () => JSON5.parse<unknown>(text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')),
    (error) => [syntaxProblem(error as JsonError)],
  );
}

type JsonError = Error & { lineNumber: number; columnNumber: number };

function syntaxProblem(error: JsonError): ConfigProblem {
  const place = `line ${error.lineNumber}, column ${error.columnNumber}`;
  return { message: `The configuration is not valid JSON5 at ${place}: ${syntaxCause(error)}.` };
}

/** The parser's own message quotes a character, which may be part of a token. */
function syntaxCause({ message, lineNumber, columnNumber }: JsonError): string {
  if (lineNumber === 1 && columnNumber === 1) return 'its text must begin with "{" or a comment';
  if (message.includes('end of input')) return 'it ends too soon. Look for a missing brace or quote';
  return 'unexpected character. Look for a missing comma, colon or quote before it';
}

function gather(findings: readonly Finding[]): Checked<Config> {
  const all = <Type extends Finding['type']>(type: Type): Extract<Finding, { type: Type }>[] =>
    findings.filter((finding): finding is Extract<Finding, { type: Type }> => finding.type === type);
  const problems = all('problem').map(({ problem }) => problem);
  if (problems.length > 0) return E.left(problems);
  return E.right({
    settings: all('setting').map(({ setting }) => setting),
    scopes: all('scope').map(({ scope }) => scope),
    ignored: all('ignored').map(({ note, scope }) => ({ note, scope })),
  });
}
