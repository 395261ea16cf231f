/** The `reading` option as it travels on a value, which another release may have stored with other names of rules. */
export type ReadingChoice = 'commonmark' | { readonly off?: readonly string[] | undefined };
