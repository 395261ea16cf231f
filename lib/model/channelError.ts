import { messageOf, withoutSecrets } from '../support/redact.js';

/** A channel's own `render` or `measure` threw, so no message could be made of the text. */
export class ChannelError extends Error {
  override readonly name = 'ChannelError';

  constructor(
    readonly channelId: string,
    cause: unknown,
  ) {
    const remedy = 'Its render and measure must take any text, which checkChannel from rxjs-reply/testing tests.';
    super(`The channel ${channelId} failed (${messageOf(cause)}). ${remedy}`, { cause: withoutSecrets(cause) });
  }
}
