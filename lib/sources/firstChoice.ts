const isFirst = (choice: { readonly index?: number | null | undefined }): boolean => !choice.index;

/** When several answers were asked for, their chunks come mixed. The reply is the one with index 0. */
export function firstChoice<Choice extends Parameters<typeof isFirst>[0]>(
  choices: readonly Choice[] | null | undefined,
): Choice | undefined {
  return choices?.find(isFirst);
}
