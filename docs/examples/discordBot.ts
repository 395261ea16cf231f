// A discord.js bot that answers mentions, direct messages and /ask.
import Anthropic from '@anthropic-ai/sdk';
import { Client, Events, GatewayIntentBits, Partials, SlashCommandBuilder } from 'discord.js';
import type { ChatInputCommandInteraction, Message } from 'discord.js';
import type { Observable } from 'rxjs';
import { fromAnthropic } from 'rxjs-reply';
import type { ReplyEvent } from 'rxjs-reply';
import { discordInteractionTransport, discordTransport } from 'rxjs-reply/discord';
import { converse, exitWith, logError, onShutdown, reply, secret } from './botSupport.js';
import type { Turn } from './botSupport.js';

const MODEL = 'claude-sonnet-5-6';

const token = secret('DISCORD_TOKEN', 'the Bot page of your application at discord.com/developers');
const anthropic = new Anthropic({ apiKey: secret('ANTHROPIC_API_KEY', 'the Claude Console') });

// Mentions and direct messages come with their text, so no privileged intent is needed.
const client = new Client({
  intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessages, GatewayIntentBits.DirectMessages],
  partials: [Partials.Channel],
});

const askCommand = new SlashCommandBuilder()
  .setName('ask')
  .setDescription('Ask the model')
  .addStringOption((option) => option.setName('question').setDescription('What to ask').setRequired(true));

const askModel = (messages: Turn[]): Observable<ReplyEvent> =>
  fromAnthropic((signal) =>
    anthropic.messages.create({ model: MODEL, max_tokens: 4096, messages, stream: true }, { signal }),
  );

async function answerMessage(message: Message): Promise<void> {
  const me = message.client.user;
  const isForMe = !message.inGuild() || message.mentions.users.has(me.id);
  const question = message.content.replaceAll(new RegExp(`<@!?${me.id}>`, 'g'), '').trim();
  if (message.author.bot || message.system || !isForMe || !question) return;

  const chat = discordTransport(client.rest, {
    channelId: message.channelId,
    replyTo: message.id,
    chat: message.inGuild() ? 'group' : 'private',
  });
  // In a channel, one person's question must not cut off another's answer.
  await converse(question, chat, askModel, { overlap: message.inGuild() ? 'wait' : 'interrupt' });
}

async function answerCommand(interaction: ChatInputCommandInteraction): Promise<void> {
  // Discord allows 3 seconds for this, and 15 minutes for the rest.
  await interaction.deferReply();
  const chat = discordInteractionTransport(client.rest, {
    applicationId: interaction.applicationId,
    token: interaction.token,
    chat: interaction.inGuild() ? 'group' : 'private',
  });
  const content = interaction.options.getString('question', true);
  const { receipts, seen } = await reply(askModel([{ role: 'user', content }]), chat);
  // A silent reply would leave "thinking…" in the chat.
  if (receipts && seen === '') await interaction.deleteReply();
}

client.on(Events.MessageCreate, (message) => void answerMessage(message).catch(logError));

client.on(Events.InteractionCreate, (interaction) => {
  if (interaction.isChatInputCommand() && interaction.commandName === askCommand.name) {
    answerCommand(interaction).catch(logError);
  }
});

client.once(Events.ClientReady, ({ application, user }) => {
  application.commands.create(askCommand).catch(logError);
  console.log(`Running as ${user.tag}.`);
});

// `client.destroy()` would take the token away from the replies that are still being sent.
onShutdown(() => client.removeAllListeners(Events.MessageCreate).removeAllListeners(Events.InteractionCreate));
client.on(Events.Error, logError);
await client.login(token).catch(exitWith);
