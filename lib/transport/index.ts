export type { Button, ReplyFile, ToolUse } from '../model/files.js';
export type { Content, Entity } from '../model/messages.js';
export type {
  AlbumItem,
  Call,
  CallName,
  Failure,
  Rate,
  SendOptions,
  Sent,
  Transport,
  TransportOptions,
  UploadOptions,
} from '../model/transport.js';
export { baseTypeOf } from '../model/mediaType.js';
export { timeOf } from '../model/toolTracker.js';
export { knownOptions } from '../support/knownOptions.js';
export { callback, choice, count, matching, refuse, within } from '../support/options.js';
export { abortable } from './abortable.js';
export { fetchWithBytes, joinBytes, multipart } from './bytesBody.js';
export type { BytesBody } from './bytesBody.js';
export { checkWebLinks, secret, webRoot } from './checks.js';
export { extraWithout } from './extra.js';
export { fingerprint } from './fingerprint.js';
export { httpFailure, sentWith } from './httpFailure.js';
export type { HttpRules, Refusal } from './httpFailure.js';
export { joinCaptions } from './joinCaptions.js';
export { beforePosting, KnownFailure } from './knownFailure.js';
export { asListing } from './listing.js';
export { leavesDoubt, networkFailure } from './networkFailure.js';
export { isOpus, opusDurationMs } from './opus.js';
export { HttpError, requestJson } from './requestJson.js';
export type { Fetch, JsonAnswer, JsonRequest } from './requestJson.js';
