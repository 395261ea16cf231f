import type { Signal } from '../model/index.js';

/** Marks a `message_end` whose answer a filter removed on purpose, so that `requireAnswer` does not miss that answer. */
export const asSilent = (event: Signal): Signal => (event.type === 'message_end' ? { ...event, silent: true } : event);

export class NoAnswerError extends Error {
  constructor(hasLooped = false) {
    super(
      hasLooped
        ? 'The model repeated itself in its reasoning, and was stopped before any answer. Ask it again.'
        : 'The model wrote only reasoning, and no answer. It may have run out of tokens: allow it more output tokens, ' +
            'or ask for less reasoning.',
    );
  }
}
