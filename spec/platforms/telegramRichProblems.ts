import { Api } from 'grammy';
import { of } from 'rxjs';
import { telegramTransport } from '../../channels/telegram/transport.js';
import { chunkForChannel } from '../../index.js';
import { readDocument } from '../../lib/markdown/readDocument.js';
import { TOKEN } from '../fakes/telegram.js';
import { violations } from './telegram.js';
import { inspectRich } from './telegramRich.js';

const { channel } = telegramTransport(new Api(TOKEN), { chatId: 1, rich: true });

export function richMessages(reply: string): any[] {
  const messages: unknown[] = [];
  of({ text: reply })
    .pipe(chunkForChannel(channel))
    .subscribe((message) => messages.push(message));
  return messages;
}

export const inspect = ({ blocks }) => inspectRich({ blocks, skip_entity_detection: true });

/** Every character of a document, with formulas as their TeX. */
function meant(node): string {
  if (typeof node === 'string') return node;
  if (Array.isArray(node)) return node.map(meant).join('');
  return meant(node.children ?? node.text ?? node.code ?? node.tex ?? node.url ?? [node.header ?? '', node.rows ?? '']);
}

/** What Telegram would refuse or act on, and the first of the reply's characters that its messages lack. */
export function richProblems(reply: string, messages = richMessages(reply)): string[] {
  const shown = messages.map((message) => (message.blocks ? inspect(message).text : message.text)).join('');
  const problems = messages.flatMap((message) => (message.blocks ? inspect(message).violations : violations(message)));
  let at = 0;
  for (const character of meant(readDocument(reply)).replaceAll(/[\s\u200b-\u200f\u2060]/g, '')) {
    const found = shown.indexOf(character, at);
    if (found < 0) return [...problems, `lost: ${character} after ${shown.slice(Math.max(0, at - 20), at)}`];
    at = found + character.length;
  }
  return problems;
}
