import { httpFailure, type Failure, type Refusal } from '../../lib/transport/index.js';

/** A stream's refusals share a code, and differ only in their message. */
const REFUSALS: readonly Refusal[] = [
  [/^403 .*cancell?ed by user/i, 'stopped', 'the reader pressed stop'],
  [/^403 .*exceeded streaming time/i, 'gone', 'the stream has run out of time'],
  [/^403 .*already completed/i, 'gone', 'the stream has ended'],
  [/^413 |^403 .*too large/i, 'tooLong', 'the message is too large; lower textChunkLimit'],
  [/^403 .*previously streamed/i, 'fatal', 'text that was streamed cannot be changed'],
  [/^403 ContentStreamNotAllowed/, 'fatal', 'it allows no stream here; set native to false'],
  [/^403 .*(?:MessageWritesBlocked|ConversationBlockedByUser)/, 'fatal', 'the reader has blocked or removed the bot'],
  [/^403 BotNotInConversationRoster/, 'fatal', 'the bot is not in the conversation; add it'],
  [/^403 BotDisabledByAdmin/, 'fatal', 'the tenant has blocked the bot; ask an admin'],
  [/^403 /, 'fatal', 'the bot may not do this here; check that its app is installed'],
  [/^401 /, 'fatal', "the token is missing or wrong; check the bot's client id, secret and tenant"],
  [/^404 ActivityNotFound/, 'gone', 'the message was deleted'],
  [/^404 /, 'fatal', "there is no such conversation; check its id and the client's serviceUrl"],
  [/^412 /, 'retry', 'another change to the conversation came first'],
];

export const classify = (error: unknown): Failure =>
  httpFailure(error, { platform: 'Teams', read: (body) => Object(body['error'] ?? body), refusals: REFUSALS });
