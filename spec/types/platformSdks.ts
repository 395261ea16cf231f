// Compiled, never run.
import { InlineKeyboard } from 'grammy';
import type { Api, Bot } from 'grammy';
import { of } from 'rxjs';
import type { Telegraf } from 'telegraf';
import { telegramTransport } from '../../channels/telegram/transport.js';
import { sendReply } from '../../index.js';

declare const bot: Bot;
declare const flavoured: Api & { greet(): void };

bot.on('message:text', (ctx) => {
  const chat = telegramTransport(ctx.api, {
    chatId: ctx.chat.id,
    threadId: ctx.msg.is_topic_message ? ctx.msg.message_thread_id : undefined,
    replyTo: ctx.msg.message_id,
    extra: { disable_notification: true, reply_markup: new InlineKeyboard().text('More') },
  });
  return sendReply(of('Hi'), chat);
});
bot.on('stopped_message_generation', (ctx) => ctx.stoppedMessageGeneration.draft_id);

declare const telegraf: Telegraf;
telegraf.on('message', (ctx) => sendReply(of('Hi'), telegramTransport(ctx.telegram, { chatId: ctx.chat.id })));
telegramTransport(telegraf.telegram, { chatId: 1 });

telegramTransport(flavoured, { chatId: '@a_channel' });
// @ts-expect-error It would override the entities.
telegramTransport(bot.api, { chatId: 1, extra: { parse_mode: 'HTML' } });
