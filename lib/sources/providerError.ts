import { redact } from '../support/redact.js';

const MESSAGES = {
  failed: 'The provider reported an error',
  length: 'The model reached its token limit before it wrote an answer',
  blocked: 'The provider blocked the reply',
  interrupted: 'The stream ended before the reply was complete',
};

/** The model's reply is not whole. It holds the provider's code and message, and nothing of the request. */
export class ProviderError extends Error {
  override readonly name = 'ProviderError';
  readonly reason: keyof typeof MESSAGES;
  /** The provider's own word for it, such as `overloaded_error` or `max_tokens`. */
  readonly code: string | undefined;

  constructor(reason: ProviderError['reason'], code?: string, detail?: string) {
    const message = `${MESSAGES[reason]}${code ? ` (${code})` : ''}${detail ? `: ${detail}` : '.'}`;
    super(redact(message));
    this.reason = reason;
    this.code = code && redact(code);
  }
}

/** Reads the body of an error event. Providers differ in how deep they nest it and in what they call its code. */
export function reportedError(body: unknown): ProviderError {
  if (typeof body === 'string') return new ProviderError('failed', undefined, body);
  const { error, status, code, type, message }: Record<string, unknown> = Object(body);
  if (error) return reportedError(error);
  const name = [status, code, type].find((value) => typeof value === 'string') ?? code;
  const label = typeof name === 'string' || typeof name === 'number' ? String(name) : undefined;
  return new ProviderError('failed', label, typeof message === 'string' ? message : undefined);
}

/** An SDK throws on an error event, with raw JSON or headers attached. Errors of any other origin stay as they are. */
export function unwrapErrorEvent(thrown: unknown): unknown {
  if (!(thrown instanceof Error)) return thrown;
  // The APIError of OpenAI and Anthropic has a status only if the request itself was refused.
  if ('status' in thrown && thrown.status === undefined && 'error' in thrown && thrown.error) {
    return reportedError(thrown.error);
  }
  // Ollama's client says so in words only.
  if (thrown.message.startsWith('Did not receive done')) return new ProviderError('interrupted');
  const googleEvent = thrown.name === 'ApiError' && /^got status: \w*\. (\{.*\})$/s.exec(thrown.message)?.[1];
  return googleEvent ? reportedError(JSON.parse(googleEvent)) : thrown;
}
