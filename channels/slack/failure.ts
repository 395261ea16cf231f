import { HttpError, KnownFailure, leavesDoubt, networkFailure, type Failure } from '../../lib/transport/index.js';

interface ErrorAnswer {
  readonly error?: unknown;
  readonly response_metadata?: { readonly messages?: readonly string[] };
}

type KnownErrors = readonly [kind: Exclude<Failure['kind'], 'wait'>, advice: string, ...errors: string[]];

const KNOWN_ERRORS: readonly KnownErrors[] = [
  ['stopped', 'the reader pressed stop', 'stopped_by_user'],
  ['gone', 'the message was deleted', 'message_not_found'],
  ['gone', 'the file was deleted', 'file_deleted'],
  ['gone', 'the stream has expired', 'message_not_in_streaming_state'],
  ['tooLong', 'the message is too long; lower textChunkLimit', 'msg_too_long', 'msg_blocks_too_long'],
  ['tooLong', 'the message has too many parts; lower textChunkLimit', 'msg_blocks_too_many'],
  ['badMarkup', 'it cannot show this Markdown', 'invalid_blocks', 'invalid_blocks_format'],
  ['badFile', 'the file is larger than the workspace allows', 'file_upload_size_restricted'],
  ['badFile', 'the workspace does not allow this type of file', 'file_type_not_allowed'],
  ['badFile', 'the workspace takes no files; ask an admin', 'file_uploads_disabled', 'storage_limit_reached'],
  ['unsure', 'it failed part of the way through', 'internal_error', 'fatal_error'],
  ['retry', 'it is unavailable for now', 'service_unavailable', 'request_timeout', 'team_added_to_org'],
  ['fatal', "the token is missing or wrong; check the client's bot token", 'not_authed', 'invalid_auth'],
  ['fatal', 'the token has expired; refresh it', 'token_expired'],
  ['fatal', 'the app was removed from the workspace; install it again', 'token_revoked', 'account_inactive'],
  [
    'fatal',
    'the app needs a bot token with the chat:write scope, and files:write for files',
    'missing_scope',
    'not_allowed_token_type',
  ],
  ['fatal', 'the channel is deleted or hidden from the app; check its id, or invite the app', 'channel_not_found'],
  ['fatal', 'the app is not in the channel; invite it', 'not_in_channel'],
  ['fatal', 'the channel is archived; unarchive it', 'is_archived'],
  ['fatal', "direct messages are off; turn on the Messages tab in the app's settings", 'messages_tab_disabled'],
  ['fatal', 'that message cannot have a thread; check threadTs', 'cannot_reply_to_message', 'invalid_thread_ts'],
  ['fatal', 'the thread is locked; ask an admin to unlock it', 'restricted_action_thread_locked'],
  ['fatal', 'the channel takes only thread replies; set threadTs', 'restricted_action_thread_only_channel'],
  ['fatal', 'the channel has no threads; leave out threadTs', 'restricted_action_non_threadable_channel'],
  ['fatal', 'the app may not post here; ask an admin', 'restricted_action', 'restricted_action_read_only_channel'],
  ['fatal', 'the workspace does not allow this edit', 'cant_update_message', 'edit_window_closed'],
  ['fatal', 'this kind of channel has no streams; leave out native', 'channel_type_not_supported'],
];

const UNSTATED_WAIT_MS = 10_000;

const wait = (ms = UNSTATED_WAIT_MS): Failure => ({
  kind: 'wait',
  ms,
  reason: "Slack's rate limit was reached.",
});

function readRefusal({ error, response_metadata: details }: ErrorAnswer, retryAfterMs: number | undefined): Failure {
  // It may be a proxy's answer that quotes the request, token and all.
  if (typeof error !== 'string' || !/^[a-z_]+$/.test(error)) {
    return { kind: 'unsure', reason: "Slack's answer could not be read." };
  }
  if (error === 'ratelimited' || error === 'rate_limited') return wait(retryAfterMs);
  // Slack turns Markdown into blocks, and may then find that it made too many.
  const tooManyBlocks = details?.messages?.some((message) => /no more than \d+ items/.test(message));
  const name = error === 'invalid_blocks' && tooManyBlocks ? 'msg_blocks_too_many' : error;
  const [kind, advice] = KNOWN_ERRORS.find(([, , ...errors]) => errors.includes(name)) ?? [
    'fatal',
    'see https://docs.slack.dev/reference/methods for what that means',
  ];
  return { kind, reason: `Slack answered ${error}: ${advice}.` };
}

export function classify(error: unknown): Failure {
  if (error instanceof KnownFailure) return error.failure;
  if (!(error instanceof HttpError)) return networkFailure('Slack', error);
  const { status, body, retryAfterMs } = error;
  if (status === 200) return readRefusal(body, retryAfterMs);
  if (status === 429) return wait(retryAfterMs);
  if (status === 413)
    return { kind: 'fatal', reason: 'The request is too large for Slack, or for a proxy (HTTP 413).' };
  return leavesDoubt(status)
    ? { kind: 'unsure', reason: `Slack failed with HTTP ${status}.` }
    : { kind: 'fatal', reason: `Slack answered HTTP ${status}: check the client's slackApiUrl and proxy.` };
}
