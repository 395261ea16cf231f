import { catchError, concatMap, map, throwError, type Observable } from 'rxjs';
import { fetchWithBytes, fingerprint, HttpError, requestJson, sentWith } from '../../lib/transport/index.js';
import type { Button, Fetch, JsonAnswer, Transport } from '../../lib/transport/index.js';
import { mattermost } from './channel.js';
import { classify } from './failure.js';
import { fileCalls } from './files.js';
import { readOptions, type MattermostTransportOptions } from './options.js';
import { checkButtons, propsOf } from './props.js';

export type { MattermostExtra, MattermostTransportOptions } from './options.js';

/** How long the server remembers a `pending_post_id`. */
const NONCE_LIFE_MS = 30_000;
/** Typing shows for five seconds. */
const TYPING_EVERY_MS = 4000;

/** One Mattermost channel or thread, through the server's REST API. */
export function mattermostTransport(options: MattermostTransportOptions): Transport {
  const settings = readOptions(options);
  const { url, token, channelId, rootId = '', chat, mention, extra, fetch = globalThis.fetch, account } = settings;
  // The server's default limit, where it has one, counts all that comes from one address.
  const server = { key: `mattermost:${fingerprint(url)}`, calls: 10, perMs: 1000, burst: 100 };

  const request = (method: string, path: string, body?: object, by: Fetch = fetch): Observable<JsonAnswer> =>
    requestJson(`${url}/api/v4/${path}`, { method, headers: { authorization: `Bearer ${token}` }, body, fetch: by });

  function create(nonce: string, fields: object, buttons?: readonly Button[]): Observable<{ id: string }> {
    const post = { ...extra, ...fields, channel_id: channelId, root_id: rootId, props: propsOf(settings, buttons) };
    return request('POST', 'posts', { ...post, pending_post_id: nonce }).pipe(
      map(({ id }) => sentWith('Mattermost', id)),
    );
  }

  /** The server answers 403 both for a post that was deleted and for one that may not be changed. Reading it tells which. */
  function change(id: string, method: string, suffix = '', body?: object): Observable<unknown> {
    const path = `posts/${encodeURIComponent(id)}`;
    return request(method, path + suffix, body).pipe(
      catchError((error: unknown) => {
        const refusal = throwError(() => error);
        const isForbidden = error instanceof HttpError && error.status === 403;
        return isForbidden ? request('GET', path).pipe(concatMap(() => refusal)) : refusal;
      }),
    );
  }
  const patch = (id: string, message: string, buttons?: readonly Button[]): Observable<unknown> =>
    change(id, 'PUT', '/patch', { message, props: propsOf(settings, buttons) });

  return {
    channel: mattermost,
    chat,
    conversation: `mattermost:${fingerprint(token)}:${channelId}:${rootId}`,
    account,
    idempotent: { forMs: NONCE_LIFE_MS },
    send: ({ text }, { nonce, buttons }) => create(nonce, { message: text }, buttons),
    ...fileCalls({
      channelId,
      create,
      postForm: (form) => request('POST', 'files', undefined, fetchWithBytes(fetch, form)),
    }),
    editing: { edit: (id, { text }) => patch(id, text), remove: (id) => change(id, 'DELETE') },
    buttons: {
      check: (buttons) => checkButtons(settings, buttons),
      add: (id, { text }, buttons) => patch(id, text, buttons),
    },
    // The mention has its own paragraph, so that a quote or fence after it still works.
    mention: mention ? { add: ({ text }) => ({ text: `@${mention}\n\n${text}` }) } : undefined,
    typing: {
      everyMs: TYPING_EVERY_MS,
      show: () => request('POST', 'users/me/typing', { channel_id: channelId, parent_id: rootId }),
    },
    rates: () => [server],
    classify,
  };
}
