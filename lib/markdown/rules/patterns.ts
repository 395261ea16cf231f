/** A pattern that matches where any of some do. */
export const anyOf = (flags: string, ...patterns: (RegExp | string)[]): RegExp =>
  new RegExp(patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|'), flags);
