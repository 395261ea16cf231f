/** A whole reply has grown past one of the limits of `limitReply`. */
export class LimitError extends RangeError {
  constructor(limit: number, what: string) {
    super(
      `The reply has more than ${limit.toLocaleString('en')} ${what}, so the model was stopped. ` +
        "Limit the model's output tokens and steps, or send the work as several replies.",
    );
  }
}
