import { defer, EMPTY, filter, map, type Observable, type OperatorFunction } from 'rxjs';
import { openParts, type Block, type Message } from '../model/index.js';
import { inTurn } from '../support/inTurn.js';

/** The number of the text part that a value says is void, if it is the reset of one. */
export const voidedBy = (value: unknown): number | undefined => Object(value).voids;

/** The open text part that a block or message is made of. One that also holds an earlier part must outlast a reset. */
export function onlyPartOf(value: unknown): number | undefined {
  const parts = (Object(value) as Message).origin?.openParts ?? openParts(Object(value) as Block);
  return parts?.length === 1 ? parts[0] : undefined;
}

/** `inTurn` for blocks and messages: those that still wait, or are being worked on, when their part is reset are dropped. */
export function inTurnUnlessVoid<In, Out>(
  project: (value: In, index: number) => Observable<Out>,
): OperatorFunction<In, Out> {
  return (source) =>
    defer(() => {
      // The values of one part that come in a row share this.
      let run = { part: undefined as number | undefined, isVoid: false };
      return source.pipe(
        map((value) => {
          const part = onlyPartOf(value);
          if (run.part !== undefined && run.part === voidedBy(value)) run.isVoid = true;
          if (run.part !== part) run = { part, isVoid: false };
          return { value, own: run };
        }),
        inTurn(({ value, own }, index) => (own.isVoid ? EMPTY : project(value, index).pipe(filter(() => !own.isVoid)))),
      );
    });
}
