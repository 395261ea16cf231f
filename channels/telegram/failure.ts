import { KnownFailure, leavesDoubt, networkFailure, type CallName, type Failure } from '../../lib/transport/index.js';

/** The fields of grammY's errors, and of the `response` in Telegraf's. Their classes would have to be imported at run time. */
interface SdkError {
  readonly name?: string;
  readonly error?: unknown;
  readonly error_code?: number;
  readonly description?: string;
  readonly parameters?: { readonly retry_after?: number; readonly migrate_to_chat_id?: number };
}

const fieldsOf = (error: unknown): SdkError => Object(Object(error).response ?? error) as SdkError;

/** A chat may forbid one kind of file, and still take text. An error about a caption is not the file's fault. */
const BAD_FILE =
  /\bfile\b|(?:FILE|PHOTO|IMAGE|DOCUMENT|VIDEO|AUDIO|VOICE)_|MEDIA_(?!CAPTION)|rights to send (?:photo|document|video|music|audio|voice)/i;

/** Telegram tells its refusals apart only by their descriptions. The first match counts. */
const REFUSALS: readonly (readonly [RegExp, Exclude<Failure['kind'], 'wait'>, string?])[] = [
  [/message is not modified/i, 'unchanged'],
  [/message to (?:edit|delete) not found|MESSAGE_ID_INVALID/i, 'gone'],
  [/(?:message|text|caption) is too long|(?:MESSAGE|ENTITIES|CAPTION)_TOO_LONG/i, 'tooLong'],
  [/entit(?:y|ies)|wrong (?:HTTP )?URL/i, 'badMarkup'],
  [/blocked by the user/i, 'fatal', 'Only the user can unblock the bot.'],
  [/initiate conversation/i, 'fatal', 'The user must write to the bot first.'],
  [/kicked|not a member/i, 'fatal', 'Add the bot to the chat again.'],
  [/rights|CHAT_WRITE_FORBIDDEN/i, 'fatal', 'Let the bot send messages in this chat.'],
  [/chat not found/i, 'fatal', 'Check chatId, and that the chat still exists.'],
  [/thread not found|TOPIC_(?:CLOSED|DELETED)/i, 'fatal', 'Check that threadId names an open topic.'],
  [/method not found/i, 'fatal', 'Update the Bot API server.'],
  [/^(?:Unauthorized|Not Found)/i, 'fatal', "Check the bot's token with @BotFather."],
];

/** The id of the supergroup that a group has become, if the error tells of one. */
export const supergroupOf = (error: unknown): number | undefined => fieldsOf(error).parameters?.migrate_to_chat_id;

export function classify(error: unknown, call: CallName, token: string): Failure {
  if (error instanceof KnownFailure) return error.failure;
  const { name, error: cause, error_code: code, description = '', parameters } = fieldsOf(error);
  if (name === 'HttpError') return networkFailure('Telegram', cause);
  if (name === 'FetchError') return networkFailure('Telegram', error);
  if (name !== 'GrammyError' && !('response' in Object(error))) {
    return { kind: 'fatal', reason: 'The call failed inside the client. Check its options and transformers.' };
  }
  // Something in front of Telegram may answer in JSON of its own, which says nothing about the message.
  if (code === undefined) return networkFailure('Telegram', undefined);

  const reason = `Telegram answered ${code} (${description.replaceAll(token, '<token>')}).`;
  if (code === 429) return { kind: 'wait', ms: (parameters?.retry_after ?? 1) * 1000, reason };
  if (leavesDoubt(code)) return { kind: 'unsure', reason };
  if (call === 'upload' && (code === 413 || BAD_FILE.test(description))) return { kind: 'badFile', reason };
  // New calls go to the supergroup. A message left in the old group can no longer be changed.
  if (supergroupOf(error) !== undefined)
    return { kind: ['edit', 'remove', 'buttons'].includes(call) ? 'fatal' : 'retry', reason };
  const [, kind = 'fatal', remedy] = REFUSALS.find(([pattern]) => pattern.test(description)) ?? [];
  return { kind, reason: remedy ? `${reason} ${remedy}` : reason };
}

/** Why a rich message was refused, if a classic one is worth trying. Should that fail too, its own error is reported. */
export function richRefusal(error: unknown, token: string): string | undefined {
  const { error_code: code } = fieldsOf(error);
  const { kind, reason } = classify(error, 'send', token);
  if ((code !== 400 && code !== 404) || ['unchanged', 'gone', 'retry'].includes(kind)) return undefined;
  return `${reason} The reply goes on in classic messages.`;
}
