import { map, type Observable } from 'rxjs';
import {
  fetchWithBytes,
  HttpError,
  multipart,
  requestJson,
  type JsonRequest,
  type ReplyFile,
} from '../../lib/transport/index.js';
import type { WhatsAppSettings } from './options.js';

export interface CloudApiAnswer {
  /** Of a file that was stored. */
  readonly id?: string;
  readonly messages?: readonly { readonly id?: string }[];
  readonly error?: {
    /** Meta's number for the error. */
    readonly code?: number;
    readonly message?: string;
    readonly error_data?: { readonly details?: string };
  };
}

function request(settings: WhatsAppSettings, endpoint: string, sent: JsonRequest): Observable<CloudApiAnswer> {
  const { apiRoot, phoneNumberId, accessToken, fetch } = settings;
  return requestJson(`${apiRoot}/${phoneNumberId}/${endpoint}`, {
    headers: { authorization: `Bearer ${accessToken}` },
    fetch,
    ...sent,
  }).pipe(
    map((answer) => {
      if (answer.error) throw new HttpError(200, answer);
      return answer;
    }),
  );
}

/** Posts to the number's `messages` endpoint, which takes both messages and typing. */
export const post = (settings: WhatsAppSettings, body: object): Observable<CloudApiAnswer> =>
  request(settings, 'messages', { body: { messaging_product: 'whatsapp', ...body } });

export function postMedia(settings: WhatsAppSettings, file: ReplyFile): Observable<CloudApiAnswer> {
  const form = multipart({ messaging_product: 'whatsapp', type: file.mediaType, file });
  return request(settings, 'media', { fetch: fetchWithBytes(settings.fetch, form) });
}
