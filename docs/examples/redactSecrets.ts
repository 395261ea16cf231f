import type { OperatorFunction } from 'rxjs';
import { filterReply } from 'rxjs-reply';
import type { ReplyEvent, ReplyInput } from 'rxjs-reply';

const PREFIXES = ['sk-', 'ghp_', 'xoxb-', 'AKIA'];
const SHORTEST_SECRET = 20;

const mayBeSecret = (text: string): boolean =>
  PREFIXES.some((prefix) => prefix.startsWith(text) || text.startsWith(prefix));

/** Reads one character at a time, so the slicing of its text into tokens cannot matter. */
class Redactor {
  private held = '';
  private inWord = false;
  private inSecret = false;

  write(text: string): string {
    return Array.from(text, (character) => this.read(character)).join('');
  }

  /** The text is over, so what is held was no secret. A space decides that, as it would anywhere. */
  end(): string {
    return this.read(' ').slice(0, -1);
  }

  private read(character: string): string {
    const isKeyCharacter = /[\w-]/.test(character);
    const isCandidate = isKeyCharacter && (this.held !== '' || !this.inWord);
    this.inWord = /[a-z\d]/i.test(character);
    this.inSecret &&= isKeyCharacter;
    if (this.inSecret) return '';

    const text = this.held + character;
    this.held = '';
    if (!isCandidate || !mayBeSecret(text)) return text;
    this.inSecret = text.length >= SHORTEST_SECRET;
    if (this.inSecret) return 'REDACTED';
    this.held = text;
    return '';
  }
}

/**
 * Hides API keys in the answer and in the reasoning: a known prefix at the start of a word, and the letters, digits,
 * `_` and `-` after it, if they come to 20 characters or more.
 *
 * ```text
 * tokens  -a-b-c-|       a: 'Use s', b: 'k-0123456789', c: 'abcdefghij now'
 *         redactSecrets()
 * events  -A---C-(tm|)   A: 'Use ', C: 'REDACTED now', t: text_end, m: message_end
 * ```
 *
 * Only text that may still be a secret waits. On completion it is emitted. On an error it is dropped.
 */
export function redactSecrets(): OperatorFunction<ReplyInput, ReplyEvent> {
  return filterReply((pass) => {
    const answer = new Redactor();
    const reasoning = new Redactor();
    const emit = (type: 'text_delta' | 'reasoning_delta', text: string): void => {
      if (text !== '') pass({ type, text });
    };

    return {
      text(text) {
        emit('reasoning_delta', reasoning.end());
        emit('text_delta', answer.write(text));
      },
      signal(event) {
        if (event.type === 'reasoning_delta') return emit(event.type, reasoning.write(event.text));
        emit('reasoning_delta', reasoning.end());
        if (event.type === 'text_end') emit('text_delta', answer.end());
        pass(event);
      },
    };
  });
}
