import { catchError, defer, tap, type Observable } from 'rxjs';
import { KnownFailure } from '../../lib/transport/index.js';
import { holdsContacts } from './failure.js';

/** The name in an e-mail address, with its first letter in a group. The dialect may have written a mark as `&#95;`. */
const MAILBOX = /(?=(\w?))(?:[\w.+%-]|&#\d+;){1,64}(?=@[a-z\d-]+\.[a-z\d])/gi;
const PHONE = new RegExp(
  String.raw`(?<!\w|\d\.)(?:${[
    String.raw`\+\d(?:[ -]?\(?\d\)?){7,14}`, // with a country code
    String.raw`1[3-9]\d(?:[ -]?\d{4}){2}`, // a mobile in China
    String.raw`0\d{2,3}[ -]\d{7,8}`, // a landline
    String.raw`[48]00(?:[ -]?\d){7}`, // a hotline
    String.raw`95\d{3}`, // a bank's or an airline's service number
  ].join('|')})(?!\w|\.\d)`,
  'g',
);

/** `jo@example.com` becomes `j•••@example.com`, and `13812345678` becomes `138••••••••`. */
export const maskContacts = (text: string): string =>
  text.replace(MAILBOX, '$1•••').replace(PHONE, (number) => number.slice(0, 3) + number.slice(3).replace(/\d/g, '•'));

const REASON =
  "Feishu answered 230028: the organisation's rules refuse e-mail addresses or phone numbers, so the message has those masked.";
const NEW_MESSAGE = '';

/** Some organisations refuse a message with contact details. From then on, that one message has them masked. */
export class ContactMasks {
  /** The ids of such messages, and `NEW_MESSAGE` until a refused one has been posted. */
  private readonly masked = new Set<string>();

  /** What the message `id` has in place of some text. */
  textIn(id: string, text: string): string {
    return this.masked.has(id) ? maskContacts(text) : text;
  }

  post(text: string, call: (text: string) => Observable<{ id: string }>): Observable<{ id: string }> {
    return this.change(NEW_MESSAGE, text, call).pipe(
      tap(({ id }) => this.masked.delete(NEW_MESSAGE) && this.masked.add(id)),
    );
  }

  change<T>(id: string, text: string, call: (text: string) => Observable<T>): Observable<T> {
    return defer(() => call(this.textIn(id, text))).pipe(
      catchError((error: unknown) => {
        if (!holdsContacts(error) || this.masked.has(id) || maskContacts(text) === text) throw error;
        this.masked.add(id);
        throw new KnownFailure({ kind: 'retry', reason: REASON });
      }),
    );
  }
}
