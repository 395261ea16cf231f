export type SourceName =
  | 'fromOpenAI'
  | 'fromAnthropic'
  | 'fromGoogle'
  | 'fromAiSdk'
  | 'fromOpenAIAgents'
  | 'fromLangChain'
  | 'fromClaudeAgent'
  | 'fromOllama'
  | 'fromAgUi';

/** The source that reads `chunk`, if its shape shows that. A ping's does not. */
export function sourceFor(chunk: object): SourceName | undefined {
  if ('choices' in chunk) return 'fromOpenAI';
  if ('candidates' in chunk || 'promptFeedback' in chunk || 'event_type' in chunk) return 'fromGoogle';
  if (Array.isArray(chunk) || 'lc_kwargs' in chunk || ('event' in chunk && 'run_id' in chunk)) return 'fromLangChain';
  if ('done' in chunk && ('message' in chunk || 'response' in chunk)) return 'fromOllama';
  const type = 'type' in chunk && typeof chunk.type === 'string' ? chunk.type : '';
  if (type.startsWith('response.')) return 'fromOpenAI';
  if (type.endsWith('_stream_event')) return 'fromOpenAIAgents';
  if (/^(system|assistant|stream_event|result)$/.test(type)) return 'fromClaudeAgent';
  if (/^(RUN|TEXT_MESSAGE)_/.test(type)) return 'fromAgUi';
  if (/^(message|content_block)_(start|delta|stop)$/.test(type)) return 'fromAnthropic';
  return /^(start|start-step|text-delta|abort)$/.test(type) ? 'fromAiSdk' : undefined;
}

/** Whether `chunk` shows that the stream is one for `name`. Throws if it shows the opposite. */
export function recognise(name: SourceName, chunk: unknown): boolean {
  if (typeof chunk !== 'object' || chunk === null || ArrayBuffer.isView(chunk)) {
    throw new TypeError(
      `${name} needs the SDK's events, but the stream holds plain text, bytes or other values. Pass what the SDK ` +
        'returned, or use fromStream(open, pick).',
    );
  }
  const found = sourceFor(chunk);
  if (found && found !== name) throw new TypeError(`${name} got another SDK's stream. Use ${found} for it.`);
  return found === name;
}
