/** The model, a tool, or the bot's own `filter` or `transform` took too long. */
export class StallError extends Error {
  override readonly name = 'StallError';
}
