import { expect, it, vi } from 'vitest';
import { runBot } from './harness.js';

it.for([
  ['telegramBot', 'TELEGRAM_BOT_TOKEN'],
  ['pipeBot', 'TELEGRAM_BOT_TOKEN'],
  ['codingBot', 'TELEGRAM_BOT_TOKEN'],
  ['agentBot', 'TELEGRAM_BOT_TOKEN'],
  ['discordBot', 'DISCORD_TOKEN'],
  ['slackBot', 'SLACK_BOT_TOKEN'],
  ['whatsappBot', 'WHATSAPP_ACCESS_TOKEN'],
  ['matrixBot', 'MATRIX_ACCESS_TOKEN'],
  ['feishuBot', 'FEISHU_APP_ID'],
])('%s exits and says where to get %s', async ([name, variable]) => {
  vi.spyOn(process, 'exit').mockImplementation((code) => {
    throw new Error(`Exit ${code}`);
  });
  await expect(runBot(name, { [variable]: undefined })).rejects.toThrow('Exit 1');
  expect(console.error).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(`^Set ${variable} .* Get it from `));
});
