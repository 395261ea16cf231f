import JSON5 from 'json5';
import type { Stage } from '../../../lib/reply/stage.js';
import type { Platform } from './settings.js';

/** The stages, and then `deliver`, as a TypeScript module, in lines short enough for half a page. */
export function pipeText(stages: readonly Stage[], platform: Platform): string {
  const imports = [...stages.map(({ name }) => name), 'deliver', platform].sort();
  const calls = [...stages.map(call), 'deliver(chat),'];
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

const call = ({ name, channel, options }: Stage): string =>
  `${name}(${[channel?.id, options && JSON5.stringify(options, { space: 2 })].filter(Boolean).join(', ')}),`;

const indent = (lines: readonly string[], by: string): string => lines.join('\n').replaceAll(/^/gm, by);
