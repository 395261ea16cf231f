/** An array that was pushed to has room for 16 more. A document keeps many short ones for as long as its message grows. */
export const compact = <T>(array: readonly T[]): T[] => array.slice();
