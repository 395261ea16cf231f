import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { anthropicReader, type AnthropicEvent } from './anthropicMessages.js';
import { readProvider } from './readProvider.js';
import type { StreamSource } from './types.js';

/**
 * Reads a stream of Anthropic's Messages. Adjacent text blocks are one text part, since a citation splits a sentence.
 *
 * Unsubscribing aborts the request. An error event, or a reply that was cut off or blocked, gives a `ProviderError`
 * after the text so far.
 */
export function fromAnthropic(source: StreamSource<AsyncIterable<AnthropicEvent>>): Observable<ReplyEvent> {
  return readProvider('fromAnthropic', source, (reply) => ({ read: anthropicReader(reply) }));
}
