import JSON5 from 'json5';
import * as platforms from '../../../channels/index.js';
import type { Button, Stage } from 'rxjs-reply';
import type { Platform } from './settings.js';

/** The stages, and then `deliver`, as a TypeScript module, in lines short enough for half a page. */
export function pipeText(stages: readonly Stage[], platform: Platform, buttons: readonly Button[]): string {
  const imports = [...stages.map(({ name }) => name), 'deliver', platform].sort();
  const calls = [
    ...stages.map(call),
    buttons.length > 0 ? `deliver(chat, ${literal({ buttons })}),` : 'deliver(chat),',
  ];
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
  chat: Transport, // ${platform in platforms ? `${platform}Transport(…)` : 'your own'}
  signal: AbortSignal, // the stop button
) =>
  source.pipe(
${indent(calls, '    ')}
  );
`;
}

const literal = (options: object): string => JSON5.stringify(options, { space: 2 });

function call({ name, channel, options }: Stage): string {
  if (name === 'wrapUp') return 'wrapUp(signal),';
  const written = options && literal(options).replace(/}$/, name === 'humanDelay' ? '  signal,\n}' : '}');
  return `${name}(${[channel?.id, written].filter(Boolean).join(', ')}),`;
}

const indent = (lines: readonly string[], by: string): string => lines.join('\n').replaceAll(/^/gm, by);
