import { httpFailure, type CallName, type Failure, type Refusal } from '../../lib/transport/index.js';

const REFUSALS: readonly Refusal[] = [
  [/^400 .*message_length/, 'tooLong', 'the post is too long; lower textChunkLimit'],
  [/^\d+ .*root_id/, 'fatal', 'the thread cannot start there; give post.root_id || post.id as rootId'],
  [/^400 .*can_not_post_to_deleted/, 'fatal', 'the channel is archived'],
  [/^400 .*time_limit/, 'fatal', "the post is older than the server's time limit for edits"],
  [/^\d+ api\.file\.attachments\.disabled/, 'badFile', 'the server allows no files'],
  [/^401 /, 'fatal', "the token was refused; check it, and that the bot's account is active"],
  [/^403 /, 'fatal', 'the bot may not do this here; check channelId, and that the bot is in the channel'],
  [/^404 app\.post\.get\./, 'gone', 'the post was deleted'],
  [/^404 /, 'fatal', 'the server does not know the request; check url'],
];
const FOR_FILES: Refusal = [/^413 |^400 api\.file\./, 'badFile', 'the file is too large, or cannot be read'];
const TOO_LONG: Refusal = [/^413 /, 'tooLong', 'the post is too large; lower textChunkLimit'];

export const classify = (error: unknown, call: CallName): Failure =>
  httpFailure(error, {
    platform: 'Mattermost',
    read: ({ id }) => ({ code: id }),
    refusals: [...REFUSALS, call === 'upload' ? FOR_FILES : TOO_LONG],
  });
