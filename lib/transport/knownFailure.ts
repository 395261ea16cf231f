import type { Failure } from '../model/index.js';

/** An error whose meaning the transport knows as it throws it, so that `classify` has only to return `failure`. */
export class KnownFailure extends Error {
  override readonly name = 'KnownFailure';

  constructor(readonly failure: Failure) {
    super(failure.reason);
  }
}

/** The failure of a step that shows nothing in the chat, such as storing a file. It is safe to repeat even in doubt. */
export const beforePosting = (failure: Failure): Failure =>
  failure.kind === 'unsure' ? { ...failure, kind: 'retry' } : failure;
