import JSON5 from 'json5';
import type { Platform } from './settings.js';
import type { Stage } from './stages.js';

/** The stages as a TypeScript module. */
export function pipeText(stages: readonly Stage[], platform: Platform): string {
  const imports = [...stages.map(({ name }) => name), platform].sort();
  return `import type { Observable } from 'rxjs';
import type { ReplyInput, Transport } from 'rxjs-reply';
import { ${imports.join(', ')} } from 'rxjs-reply';

// reply(fromOpenAI(…), ${platform}Transport(…)).subscribe({ error: console.error });
export const reply = (source: Observable<ReplyInput>, chat: Transport) =>
  source.pipe(
${stages.map(({ name, args }) => `    ${name}(${args.map(argument).join(', ')}),`).join('\n')}
  );
`;
}

function argument(value: string | object): string {
  if (typeof value === 'string') return value;
  return JSON5.stringify(value, { space: 1 })
    .replaceAll(/,\n *}/g, ' }')
    .replaceAll(/\n */g, ' ');
}
