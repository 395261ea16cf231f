import type { Settings } from './options.js';

interface Answer {
  readonly messages?: readonly { readonly id?: string }[];
  readonly error?: {
    readonly code?: number;
    readonly message?: string;
    readonly error_data?: { readonly details?: string };
  };
}

/** The Cloud API, or something in front of it, answered with an error. */
export class CloudApiError extends Error {
  override readonly name = 'CloudApiError';

  constructor(
    message: string,
    readonly status: number,
    /** Meta's number for the error. */
    readonly code: number | undefined,
    readonly retryAfterMs: number | undefined,
  ) {
    super(message);
  }
}

/** Posts to the number's `messages` endpoint, which takes both messages and typing. */
export async function post(settings: Settings, body: object, signal: AbortSignal): Promise<Answer> {
  const { apiRoot, phoneNumberId, accessToken, fetch } = settings;
  const response = await fetch(`${apiRoot}/${phoneNumberId}/messages`, {
    method: 'POST',
    headers: { authorization: `Bearer ${accessToken}`, 'content-type': 'application/json' },
    body: JSON.stringify({ messaging_product: 'whatsapp', ...body }),
    signal,
  });
  // A gateway's error page is no JSON, and its status still counts.
  const answer = Object(await response.json().catch(() => undefined)) as Answer;
  if (response.ok && !answer.error) return answer;

  const { code, message, error_data } = answer.error ?? {};
  // Meta repeats a malformed token in its message.
  const said = [message, error_data?.details].filter(Boolean).join(': ').replaceAll(accessToken, '<token>');
  const retryAfterMs = Number(response.headers.get('retry-after')) * 1000;
  throw new CloudApiError(said, response.status, code, retryAfterMs > 0 ? retryAfterMs : undefined);
}
