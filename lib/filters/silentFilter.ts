import type { ReplyEvent, Signal } from '../model/index.js';
import { asSilent } from './noAnswer.js';
import type { Filter } from './filterReply.js';
import { TokenMatch, type SilentToken } from './silentToken.js';

/** Holds each text part for as long as it may be the stay-silent token, and drops it if it is. */
export class SilentFilter implements Filter {
  private match: TokenMatch | undefined;
  private hasDropped = false;

  constructor(
    private readonly token: SilentToken,
    private readonly pass: (event: ReplyEvent) => void,
  ) {
    this.match = new TokenMatch(token);
  }

  text(text: string): void {
    const { match } = this;
    if (match?.add(text)) return;
    this.match = undefined;
    this.pass({ type: 'text_delta', text: match?.text ?? text });
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') {
      if (this.match?.isSilent()) this.hasDropped = true;
      else if (this.match) this.pass({ type: 'text_delta', text: this.match.text });
      this.reset();
    }
    this.pass(this.hasDropped ? asSilent(event) : event);
  }

  holds(): boolean {
    return Boolean(this.match?.text);
  }

  cutShort(): void {
    if (!this.match?.isSilent()) this.match = undefined;
  }

  reset(): void {
    this.match = new TokenMatch(this.token);
  }
}
