// The message handler of a Teams SDK app, which checks each request's token. docs/teams.md shows how to start one.
import type { Client, IMessageActivity } from '@microsoft/teams.api';
import OpenAI from 'openai';
import { fromOpenAI } from 'rxjs-reply';
import { teamsTransport } from 'rxjs-reply/teams';
import { converse, secret } from './botSupport.js';
import type { Turn } from './botSupport.js';

const MODEL = 'gpt-5.4-mini';
const MORE = { label: 'Tell me more', data: 'Tell me more.' };

const openai = new OpenAI({ apiKey: secret('OPENAI_API_KEY', 'platform.openai.com') });

const askModel = (messages: Turn[]) =>
  fromOpenAI((signal) => openai.chat.completions.create({ model: MODEL, messages, stream: true }, { signal }));

/** It returns at once, because Teams repeats a request that is not answered soon. */
export function onMessage({ api, activity }: { api: Client; activity: IMessageActivity }): void {
  const { conversation, recipient: bot, id: replyTo, text, value } = activity;
  const question = value?.button === MORE.data ? MORE.data : text?.replace(/<at>[^<]*<\/at>/g, '').trim();
  if (!question) return;
  const chat = teamsTransport(api, { conversation, bot, replyTo });
  void converse(question, chat, askModel, { overlap: chat.chat === 'private' ? 'interrupt' : 'wait', buttons: [MORE] });
}
