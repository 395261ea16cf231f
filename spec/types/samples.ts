import { readdirSync, readFileSync } from 'node:fs';
import * as library from '../../index.js';

const ROOT = new URL('../../', import.meta.url);

/** What a sample may take as given, with the type that it would have in a reader's program. */
const GIVEN = {
  source: "import('rxjs').Observable<import('rxjs-reply').ReplyInput>",
  tokens$: "import('rxjs').Observable<string>",
  events$: "import('rxjs').Observable<import('rxjs-reply').ReplyEvent>",
  blocks$: "import('rxjs').Observable<import('rxjs-reply').Block>",
  chat: "import('rxjs-reply').Transport",
  stop: "import('rxjs').Observable<unknown>",
  stop$: "import('rxjs').Observable<unknown>",
  report: '(error: unknown) => void',
  translate: '(text: string) => Promise<string>',
  readFile: "typeof import('node:fs/promises').readFile",
  openai: "import('openai').OpenAI",
  anthropic: "import('@anthropic-ai/sdk').Anthropic",
  google: "import('@google/genai').GoogleGenAI",
  streamText: "typeof import('ai').streamText",
  messages: "{ role: 'user'; content: string }[]",
  tools: '[]',
  max_tokens: 'number',
  app: "import('@slack/bolt').App",
  bot: "import('grammy').Bot",
  api: "import('grammy').Api",
  ctx: "import('grammy').Filter<import('grammy').Context, 'message'>",
  chatId: 'number',
  telegramTransport: "typeof import('rxjs-reply/telegram').telegramTransport",
  sendLater: "typeof import('../../../docs/examples/sendLater.js').sendLater",
  slackTransport: "typeof import('rxjs-reply/slack').slackTransport",
  client: "import('discord.js').Client & import('@slack/web-api').WebClient",
  message: "import('discord.js').Message",
  interaction: "import('discord.js').ChatInputCommandInteraction",
  event: "import('@slack/web-api').AppMentionEvent",
  value: '{ metadata: { phone_number_id: string }; messages: [{ id: string; from?: string; from_user_id: string }] }',
  ...Object.fromEntries(
    ['model', 'input', 'prompt', 'contents', 'token', 'accessToken', 'url'].map((name) => [name, 'string']),
  ),
  ...Object.fromEntries(Object.keys(library).map((name) => [name, `typeof import('rxjs-reply').${name}`])),
};

/** Declarations for the names that a sample uses and does not bind itself. The README's samples must stand alone. */
function givenTo(page, code) {
  if (page === 'README.md') return '';
  const bound =
    code.match(/^(?:import [^;]*?(?= from ')|(?:export )?(?:const|function|class) [^=(]*)/gm)?.join(' ') ?? '';
  const namesIn = (text) => new Set(text.match(/[\w$]+/g));
  const free = Object.entries(GIVEN).filter(([name]) => namesIn(code).has(name) && !namesIn(bound).has(name));
  return free.map(([name, type]) => `declare const ${name}: ${type};\n`).join('');
}

/** Every TypeScript sample of the manual, as a module, by a file name that tells its page and place. */
export function samples() {
  const pages = ['README.md', ...readdirSync(new URL('docs', ROOT)).map((name) => `docs/${name}`)];
  return pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...readFileSync(new URL(page, ROOT), 'utf8').matchAll(/^```ts\n(.*?)^```$/gms)].map(([, code], index) => ({
        name: `${page.replace(/^docs\/|\.md$/g, '')}-${index + 1}.ts`,
        code: `${code}${givenTo(page, code)}export {};\n`,
      })),
    );
}
