import { map, type Observable } from 'rxjs';
import { HttpError, requestJson } from '../../lib/transport/index.js';
import type { WhatsAppSettings } from './options.js';

export interface CloudApiAnswer {
  readonly messages?: readonly { readonly id?: string }[];
  readonly error?: {
    /** Meta's number for the error. */
    readonly code?: number;
    readonly message?: string;
    readonly error_data?: { readonly details?: string };
  };
}

/** Posts to the number's `messages` endpoint, which takes both messages and typing. */
export function post(settings: WhatsAppSettings, body: object): Observable<CloudApiAnswer> {
  const { apiRoot, phoneNumberId, accessToken, fetch } = settings;
  return requestJson(`${apiRoot}/${phoneNumberId}/messages`, {
    headers: { authorization: `Bearer ${accessToken}` },
    body: { messaging_product: 'whatsapp', ...body },
    fetch,
  }).pipe(
    map((answer) => {
      if (answer.error) throw new HttpError(200, answer);
      return answer;
    }),
  );
}
