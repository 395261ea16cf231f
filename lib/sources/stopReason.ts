import { ProviderError } from './providerError.js';
import type { Loose, Maybe } from './types.js';

/** Every provider's words for a response that ended short. Gemini's are in capitals. */
const SHORT_ENDINGS: Record<ProviderError['reason'], readonly string[]> = {
  length: ['length', 'model_length', 'max_tokens', 'max_output_tokens', 'model_context_window_exceeded', 'MAX_TOKENS'],
  blocked: [
    'content_filter',
    'content-filter',
    'refusal',
    'SAFETY',
    'RECITATION',
    'LANGUAGE',
    'BLOCKLIST',
    'PROHIBITED_CONTENT',
    'SPII',
    'IMAGE_SAFETY',
    'IMAGE_PROHIBITED_CONTENT',
    'IMAGE_RECITATION',
  ],
  interrupted: ['abort', 'interrupted', 'insufficient_system_resource', 'pause_turn', 'compaction', 'server_timeout'],
  failed: ['error', 'OTHER', 'schema_enforcement_failed'],
};
const REASONS = ['length', 'blocked', 'interrupted', 'failed'] as const;

/** The error that a stop reason stands for. Servers have their own words for success, so an unknown one is no error. */
export function failureOf(stopReason: Maybe<string>, detail?: string): ProviderError | undefined {
  if (!stopReason) return undefined;
  const reason = REASONS.find((each) => SHORT_ENDINGS[each].includes(stopReason));
  return reason && new ProviderError(reason, stopReason, detail);
}

/** How a response of OpenAI's Responses ended. */
export type ResponseEnding = {
  status: string;
  incomplete_details: { reason: string };
  max_output_tokens: number;
  usage: { output_tokens: number };
};

/** Some servers, such as Ollama, say `completed` at the limit. A count past it means that the server did not apply it. */
export const isAtTokenLimit = (used: Maybe<number>, limit: Maybe<number>): boolean => Boolean(limit) && used === limit;

/** The stop reason of such a response, once it is over. */
export function stopReasonOfResponse(response: Loose<ResponseEnding>): string | undefined {
  const { status, incomplete_details, max_output_tokens: limit, usage } = response;
  if (status === 'incomplete') return incomplete_details?.reason ?? 'interrupted';
  if (status !== 'completed') return undefined;
  return isAtTokenLimit(usage?.output_tokens, limit) ? 'max_output_tokens' : status;
}
