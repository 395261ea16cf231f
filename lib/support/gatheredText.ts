const BATCH = 32;
/** Text of this length is worth a link, and others who keep it then share one copy. */
const LONG = 64;

/** Text that grows token by token. `+=` would keep every token and a link to it: ten times the size of the text. */
export class GatheredText {
  private joined = '';
  private tokens: string[] = [];

  add(token: string): void {
    if (token.length >= LONG) this.joined = this.take() + token;
    else if (this.tokens.push(token) === BATCH) this.join();
  }

  /** Gives the text so far, and starts afresh. */
  take(): string {
    this.join();
    const { joined } = this;
    this.joined = '';
    return joined;
  }

  private join(): void {
    if (this.tokens.length === 0) return;
    this.joined += this.tokens.join('');
    this.tokens = [];
  }
}
