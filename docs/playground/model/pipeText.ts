import JSON5 from 'json5';
import type { Platform } from './settings.js';
import type { Stage } from './stages.js';

/** The stages as a TypeScript module, in lines short enough for half a page. */
export function pipeText(stages: readonly Stage[], platform: Platform): string {
  const imports = [...stages.map(({ name }) => name), platform].sort();
  const calls = stages.map(({ name, args }) => `${name}(${args.map(argument).join(', ')}),`);
  return `import type { Observable } from 'rxjs';
import type { ReplyInput, Transport } from 'rxjs-reply';
import {
${indent(
  imports.map((name) => `${name},`),
  '  ',
)}
} from 'rxjs-reply';

// Subscribe to the result to send the reply.
export const reply = (
  source: Observable<ReplyInput>, // such as fromOpenAI(…)
  chat: Transport, // ${platform}Transport(…)
) =>
  source.pipe(
${indent(calls, '    ')}
  );
`;
}

const argument = (value: string | object): string =>
  typeof value === 'string' ? value : JSON5.stringify(value, { space: 2 });

const indent = (lines: readonly string[], by: string): string => lines.join('\n').replaceAll(/^/gm, by);
