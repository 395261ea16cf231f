type Hook = string | ((...parameters: never[]) => unknown);

/** The hooks of several rules together: each is a list, in the order of the rules. Keyed hooks have a list a key. */
export type Gathered<Hooks> = {
  readonly [Name in keyof Hooks]: Hooks[Name] extends Hook
    ? readonly Hooks[Name][]
    : { readonly [Key in keyof Hooks[Name]]?: readonly NonNullable<Hooks[Name][Key]>[] };
};
