/** Stars that belong to a sum or a pattern, and so are shown as written. */
const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'uy');

/** The scripts whose words are set apart, so that a star between two letters is unlikely to be emphasis. */
const TERM = String.raw`\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}`;
/** The bracket that ends a link ends no term. */
const AFTER_TERM = String.raw`(?<=[${TERM})\]}%])(?<!\]\((?:[^()\n]|\([^()\n]{0,80}\)){0,500}\))`;
const PARAMETERS = String.raw`\*args\b(?!\*)|\*\*kwargs\b(?!\*)`;
const QUOTED = String.raw`(?<=\()\*\)|(?<=')\*'|(?<=")\*"|(?<=\[)\*\]`;
const GLOB = String.raw`(?<=[/\\])\*(?:\.\w|/)|(?<=/)\*\*/|\*\*/\*|(?<=\*/)\*(?![\p{L}\p{N}*])`;

/** Stars that open no emphasis: `4*5`, `2**10`, `*args`, `*.tmp`, `COUNT(*)`. */
export const OPENS_NOTHING = anyOf(
  String.raw`(?=\*[${TERM}([|√$.-]|\*\*(?:[(-]|\d\w{0,20}(?![\p{L}\w*])))${AFTER_TERM}`,
  String.raw`(?=\*\*[a-z])(?<=[${TERM}])\*\*[a-z]\w{0,20}(?![\p{L}\w*])`,
  String.raw`\*(?:\.[a-z\d*{]|/[\d*\s]|[)\]},;?])`,
  PARAMETERS,
  QUOTED,
  GLOB,
);

/** Stars that close none either. A word in italics may have an ending, as in `*n*th`. */
export const CLOSES_NOTHING = anyOf(
  String.raw`(?=\*[^*])${AFTER_TERM}(?<!(?<![\w*)\]])\*\p{L}{1,20})\*[${TERM}]`,
  String.raw`(?<=\d)\*\*\d`,
  PARAMETERS,
  QUOTED,
  GLOB,
);

/** The text ends, after some stars, within what those patterns look at. */
export const STARS_UNDECIDED = /(?:[\w./]{1,22}| )$/y;
