import * as E from 'fp-ts/lib/Either.js';
import { EMPTY, map, of, tap, type Observable, type SchedulerLike } from 'rxjs';
import { toContent, type Draft, type Receipt, type Transport } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome } from '../calls/outcome.js';
import { send, type Outgoing } from '../calls/send.js';
import { DONE, SOON, type Presence, type Preview, type NextTry } from './preview.js';

/** The draft keys in use. Two replies in one chat would otherwise overwrite each other's draft. */
const claims = new WeakMap<SchedulerLike, Map<string, Preview>>();

/** The platform's own draft. It is no message: it lapses by itself, and sending the message clears it. */
export class NativeDraft implements Preview {
  readonly name = 'a native draft';
  readonly refreshMs: number;
  presence: Presence = 'absent';
  private readonly owners: Map<string, Preview>;

  constructor(
    private readonly caller: Caller,
    private readonly draft: NonNullable<Transport['draft']>,
  ) {
    this.refreshMs = draft.everyMs;
    this.owners = claims.get(caller.scheduler) ?? new Map();
    claims.set(caller.scheduler, this.owners);
  }

  show(newest: () => Draft): Observable<Outcome<NextTry>> {
    const { draft, owners } = this;
    if ((owners.get(draft.key) ?? this) !== this) return of(SOON);
    owners.set(draft.key, this);
    // A native draft notifies nobody, so it goes without the mention.
    return this.caller
      .optional('draft', () => draft.show(toContent(newest())))
      .pipe(
        map((outcome) => {
          if (E.isRight(outcome)) this.presence = 'nativeDraft';
          return E.isRight(outcome) ? DONE : outcome;
        }),
      );
  }

  finish(outgoing: Outgoing): Observable<Outcome<Receipt>> {
    this.presence = 'absent';
    return send(this.caller, outgoing).pipe(tap(() => this.freeKey()));
  }

  clear(): Observable<unknown> {
    this.release();
    return of(undefined);
  }

  close(): Observable<never> {
    this.freeKey();
    return EMPTY;
  }

  release(): void {
    this.presence = 'absent';
    this.freeKey();
  }

  private freeKey(): void {
    if (this.owners.get(this.draft.key) === this) this.owners.delete(this.draft.key);
  }
}
