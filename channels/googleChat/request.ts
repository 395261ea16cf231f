import { concatMap, defer, type Observable } from 'rxjs';
import { httpFailure, KnownFailure, requestJson } from '../../lib/transport/index.js';
import type { CallName, Failure, JsonAnswer, Refusal } from '../../lib/transport/index.js';
import type { GoogleChatAuth, Settings } from './options.js';

export type Requester = (method: string, path: string, body?: object) => Observable<JsonAnswer>;

/** Google's error holds the request for a token, signed key and all, so nothing of it is let out. */
async function tokenOf(auth: GoogleChatAuth): Promise<string> {
  let kind: 'retry' | 'fatal' = 'retry';
  try {
    const answer = await auth.getAccessToken();
    const token = typeof answer === 'object' ? answer?.token : answer;
    if (token) return token;
  } catch (error) {
    if ([400, 401, 403].includes(Object(error).status)) kind = 'fatal';
  }
  throw new KnownFailure({ kind, reason: "Google gave no access token; check the app's credentials and the network." });
}

export const requester =
  (auth: GoogleChatAuth, { apiRoot, fetch }: Settings): Requester =>
  (method, path, body) =>
    defer(() => tokenOf(auth)).pipe(
      concatMap((token) =>
        requestJson(`${apiRoot}/${path}`, { method, headers: { authorization: `Bearer ${token}` }, body, fetch }),
      ),
    );

const REFUSALS: readonly Refusal[] = [
  [/^413 |^400 .*(?:too (?:long|large)|exceeds)/i, 'tooLong', 'the message is too large; lower textChunkLimit'],
  [/^401 /, 'fatal', "the token was refused; check the app's credentials"],
  [/^403 /, 'fatal', 'the app may not do this here; check that it is in the space, and has the scope chat.bot'],
  [/^404 /, 'fatal', 'there is no such space or Chat app; check space, and that the app is configured'],
  [/^409 ABORTED/, 'retry', 'another change to the space came first'],
];
const GONE: Refusal = [/^404 /, 'gone', 'the message was deleted'];

export const classify = (error: unknown, call: CallName): Failure =>
  httpFailure(error, {
    platform: 'Google Chat',
    read: ({ error: details }) => ({ code: Object(details).status, message: Object(details).message }),
    refusals: call === 'send' || call === 'upload' ? REFUSALS : [GONE, ...REFUSALS],
  });
