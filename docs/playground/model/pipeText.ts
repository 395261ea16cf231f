import JSON5 from 'json5';
import * as platforms from '../../../channels/index.js';
import type { Stage } from 'rxjs-reply';
import { ASK_SOURCE, buttonsOf } from './scene.js';
import type { FormSettings, Platform } from './settings.js';

/** The option without which a platform's transport has nowhere to send a click. */
const FOR_CLICKS: Partial<Record<Platform, string>> = { mattermost: 'buttonUrl' };

/** The stages, and then `deliver`, as a TypeScript module, in lines short enough for half a page. */
export function pipeText(stages: readonly Stage[], settings: FormSettings): string {
  const { platform, approval } = settings;
  const buttons = buttonsOf(settings);
  const imports = [...stages.map(({ name }) => name), 'deliver', platform].sort();
  const delivery = approval ? ', { replace }' : buttons.length > 0 ? `, ${literal({ buttons })}` : '';
  const calls = [...stages.map(call), `deliver(chat${delivery}),`];
  const needed = delivery && FOR_CLICKS[platform];
  const transport = platform in platforms ? `${platform}Transport(${needed ? `{ ${needed}, … }` : '…'})` : 'your own';
  const replace = approval ? "\n  replace: string[] = [], // after a click, the question's id" : '';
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
  chat: Transport, // ${transport}
  signal: AbortSignal, // the stop button${replace}
) =>
  source.pipe(
${indent(calls, '    ')}
  );
`;
}

const literal = (options: object): string => JSON5.stringify(options, { space: 2 });

function call({ name, channel, options }: Stage): string {
  if (name === 'wrapUp') return 'wrapUp(signal),';
  if (name === 'askApproval') return `askApproval(${ASK_SOURCE}),`;
  const written = options && literal(options).replace(/}$/, name === 'humanDelay' ? '  signal,\n}' : '}');
  return `${name}(${[channel?.id, written].filter(Boolean).join(', ')}),`;
}

const indent = (lines: readonly string[], by: string): string => lines.join('\n').replaceAll(/^/gm, by);
