// Rich messages through each client over loopback HTTP.
import { firstValueFrom, of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { telegramTransport } from '../../../channels/telegram/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { refusal } from '../../fakes/telegram.js';
import { CLIENTS, server, serveTelegram } from './bot.js';

const USER = 11;

serveTelegram();

describe.each(CLIENTS)('%s', (_name, client) => {
  const connect = () => telegramTransport(client(), { chatId: USER, rich: true });
  const render = (chat, markdown) => chat.channel.render(markdown, { tables: 'code' });

  it('drafts, sends and edits blocks', async () => {
    const chat = connect();
    const content = render(chat, '# Hi @admin');
    await firstValueFrom(chat.draft.show(content));
    expect(server.telegram.draft(USER).content.blocks).toEqual(content.blocks);
    const { id } = await firstValueFrom(chat.send(render(chat, 'a'), {}));
    await firstValueFrom(chat.editing.edit(id, content));
    expect(server.telegram.messages(USER)).toMatchObject([{ content: { blocks: content.blocks } }]);
    expect(server.telegram.mishaps).toEqual([]);
  });

  it.each([
    ['שלום עולם', true],
    ['Python هي لغة برمجة سهلة', true],
    ['הריצו:\n\n```sh\nnpm install some-long-name\n```\n\nhttps://example.com/a/long/path', true],
    ['The word שלום means peace.', undefined],
  ])('lays %j out from the right: %s', async (markdown, isRtl) => {
    const chat = connect();
    const content = render(chat, markdown);
    await firstValueFrom(chat.draft.show(content));
    const { id } = await firstValueFrom(chat.send(content, {}));
    await firstValueFrom(chat.editing.edit(id, render(chat, `${markdown} 1`)));
    expect(server.telegram.fake.calls.map(({ body }) => body.rich_message.is_rtl)).toEqual([isRtl, isRtl, isRtl]);
  });

  it('writes a table as a list when asked to', () => {
    const { blocks } = connect().channel.render('| a | b |\n|-|-|\n| 1 | 2 |', { tables: 'bullets' });
    expect(blocks.map(({ type }) => type)).toEqual(['paragraph', 'list']);
  });

  it('stays rich after a failure that says nothing against it', async () => {
    const chat = connect();
    const content = render(chat, 'a');
    const { id } = await firstValueFrom(chat.send(content, {}));
    const edit = (target) =>
      firstValueFrom(chat.editing.edit(target, content)).catch((error) => chat.classify(error, 'edit').kind);
    server.telegram.fake.inject(/edit/, { kind: 'serverError' });
    expect([await edit(id), await edit(id), await edit('1')]).toEqual(['unsure', 'unchanged', 'gone']);
    expect(render(chat, 'a').blocks).toBeDefined();
  });

  it('goes on with formatted classic messages when rich ones are refused', async () => {
    const markdown = `**Bold** ${'word '.repeat(1000)}end`;
    server.telegram.fake.inject(/sendRich/, { kind: 'answer', response: refusal(404, 'Not Found: method not found') });
    await sendReply(of(markdown), connect(), { mode: 'final', budget: createBudget() });
    expect(server.telegram.texts(USER).join(' ')).toBe(markdown.replaceAll('*', ''));
    expect(server.telegram.messages(USER)[0].content.entities).toEqual([{ type: 'bold', offset: 0, length: 4 }]);
  });
});
