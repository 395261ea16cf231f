import type { Maybe } from './types.js';

/** When several answers were asked for, their chunks come mixed. The reply is the one with index 0. */
export const firstChoice = <Choice extends { readonly index?: Maybe<number> }>(
  choices: Maybe<readonly Choice[]>,
): Choice | undefined => choices?.find(({ index }) => !index);
