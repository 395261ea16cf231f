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

const parts = /* @__PURE__ */ new WeakMap<object, readonly TextPart[]>();

/** A changed copy of a block keeps its seam. */
const keyOf = (value: unknown): object => Object(value).seam ?? Object(value);

export function madeFrom<T extends object>(value: T, sources: readonly TextPart[]): T {
  if (sources.length > 0) parts.set(keyOf(value), sources);
  return value;
}

export const partsOf = (value: unknown): readonly TextPart[] => parts.get(keyOf(value)) ?? [];

/** Whether a value holds only text that a `text_reset` has taken back. */
export const isVoid = (value: unknown): boolean => parts.get(keyOf(value))?.every((part) => part.isVoid) ?? false;
