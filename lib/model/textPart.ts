/**
 * The text part that blocks and messages were made from. A `text_reset` cannot travel among those, so an operator that
 * holds one asks here whether it is still wanted.
 */
export class TextPart {
  isVoid = false;
  onVoid: (() => void) | undefined;

  void(): void {
    this.isVoid = true;
    this.onVoid?.();
  }
}

/** A class that extends this adds its fields to the object it is given. */
// oxlint-disable-next-line typescript/no-extraneous-class
class Given {
  constructor(key: object) {
    return key;
  }
}

/** A private field hides as well as a `WeakMap` does, and makes no work for the garbage collector. */
class Parts extends Given {
  #parts: readonly TextPart[] | undefined;

  static get(key: object): readonly TextPart[] | undefined {
    return #parts in key ? key.#parts : undefined;
  }

  static set(key: object, parts: readonly TextPart[]): void {
    (#parts in key ? key : new Parts(key)).#parts = parts;
  }
}

/** A changed copy of a block keeps its seam. */
const keyOf = (value: unknown): object => Object(value).seam ?? Object(value);

export function madeFrom<T extends object>(value: T, sources: readonly TextPart[]): T {
  if (sources.length > 0) Parts.set(keyOf(value), sources);
  return value;
}

export const partsOf = (value: unknown): readonly TextPart[] => Parts.get(keyOf(value)) ?? [];

/** Whether a value holds only text that a `text_reset` has taken back. */
export const isVoid = (value: unknown): boolean => Parts.get(keyOf(value))?.every((part) => part.isVoid) ?? false;
