import { catchError, map, throwError, type Observable } from 'rxjs';
import type { UploadOptions } from '../../lib/transport/index.js';
import { classify } from './failure.js';
import { isUser, type FeishuTransportOptions } from './options.js';
import type { CreatedIds, Requester } from './request.js';

/** Makes a message of any type, whose `content` is JSON. */
export type Post = (
  type: 'interactive' | 'image' | 'audio' | 'media' | 'file',
  content: string,
  options: Pick<UploadOptions, 'reply' | 'nonce'>,
) => Observable<{ id: string }>;

export function poster(request: Requester, { chatId, threadRoot, replyTo }: FeishuTransportOptions): Post {
  function route(message: object, reply: boolean): Observable<CreatedIds> {
    if (threadRoot) return request('POST', `im/v1/messages/${threadRoot}/reply`, { ...message, reply_in_thread: true });
    const path = `im/v1/messages?receive_id_type=${isUser(chatId) ? 'open_id' : 'chat_id'}`;
    const unquoted = request('POST', path, { ...message, receive_id: chatId });
    if (!reply || !replyTo) return unquoted;
    // The question may have been recalled by now.
    return request('POST', `im/v1/messages/${replyTo}/reply`, message).pipe(
      catchError((error) => (classify(error).kind === 'gone' ? unquoted : throwError(() => error))),
    );
  }

  return (type, content, { reply, nonce }) =>
    route({ msg_type: type, content, uuid: nonce }, reply).pipe(map(({ message_id: id = '' }) => ({ id })));
}
