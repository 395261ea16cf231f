import { decodeHTMLStrict } from 'entities/decode';
import { atom, GAP, SPACE, type Atom, type Role } from './tree.js';

/** Reads a list in which each name is followed at once by its characters. */
const table = (list: string): Map<string, string> =>
  new Map(Array.from(list.matchAll(/([a-zA-Z]+)(\S+)/g), ([, name = '', text = '']) => [name, text]));

/** HTML took most of its long entity names from TeX. Its short ones clash with people's macros. */
const SHORTEST_ENTITY = 4;

/** The names that are short, that HTML lacks or gives another sense, or whose own character few phones have. */
const SYMBOLS = table(`
  etaη muμ nuν xiξ piπ rhoρ tauτ phiϕ varphiφ chiχ psiψ XiΞ PiΠ PhiΦ PsiΨ epsilonε varepsilonε ellℓ wp℘ Reℜ Imℑ ethð
  varGammaΓ varDeltaΔ varThetaΘ varLambdaΛ varXiΞ varPiΠ varSigmaΣ varPhiΦ varPsiΨ varOmegaΩ hbarħ hslashħ imathı
  Rℝ Nℕ Zℤ Qℚ Cℂ S§ P¶ AAÅ infty∞ partial∂ exists∃ neg¬ lnot¬ top⊤ bot⊥ varnothing∅ degree° prime′ dprime″
  pm± mp∓ div÷ cdot· cdotp· centerdot· ast∗ star⋆ circ∘ bullet• cap∩ cup∪ vee∨ land∧ lor∨ wr≀ And& setminus∖ smallsetminus∖
  oslash⊘ boxdot⊡ barwedge⊼ doublebarwedge⩞ Wedge⩓ boxbox⧈ lhd⊲ rhd⊳ unlhd⊴ unrhd⊵ Join⋈ amalg⨿ intercal⊤ cross× dag† ddag‡
  lt< gt> le≤ ge≥ leq≤ geq≥ leqslant≤ geqslant≥ ne≠ neq≠ ll≪ gg≫ lll⋘ ggg⋙ in∈ ni∋ owns∋ sim∼ mid∣ asymp≍ models⊨
  coloneqq≔ eqqcolon≕ eqdef≝ preceq≼ succeq≽ npreceq⋠ nsucceq⋡ nsubset⊄ nsupset⊅ colon:
  eqcolon∹  nsubseteqq⊈ nsupseteqq⊉ ngeqq≱ nleqq≰ ngeqslant≱ nleqslant≰
  backepsilon∍ blacktriangleleft◀ blacktriangleright▶
  to→ gets← iff⇔ implies⇒ impliedby⇐ leadsto⇝ rightsquigarrow⇝ mapsfrom↤ restriction↾ dashrightarrow⇢
  longrightarrow→ longleftarrow← longleftrightarrow↔ Longrightarrow⇒ Longleftarrow⇐ Longleftrightarrow⇔ longmapsto↦
  sum∑ int∫ iint∬ oiint∯ smallint∫ dots… ldots… dotsc… dotso… dotsb⋯ dotsm⋯ dotsi⋯ cdots⋯ vdots⋮ ddots⋱ iddots⋰ ldotp.
  vert| lvert| rvert| Vert‖ lVert‖ rVert‖ lbrace{ rbrace} lbrack[ rbrack] lparen( rparen) llbracket⟦ rrbracket⟧
  backslash\\ Box□ qed∎ QED∎ blacksquare■ Diamond◊ triangle△ triangledown▽ blacktriangle▲ blacktriangledown▼
  diamondsuit♢ heartsuit♡ sphericalangle∢ pounds£ euro€ yen¥ copyright© permil‰ celsius℃ ohmΩ microµ
  textdegree° textmuµ textbackslash\\ textdollar$ textpercent% textless< textgreater> textbar| textasciitilde~
  textunderscore_ textendash– textemdash— texttimes× textperthousand‰ textcelsius℃ texteuro€
`);

const FUNCTIONS = new Set(
  `sin cos tan cot sec csc cosec sinh cosh tanh coth sech csch arcsin arccos arctan arccot arcsec arccsc exp log ln lg
  arg deg det dim gcd lcm hom ker Pr sgn tr Tr rank erf`.split(/\s+/),
);
const LIMITS = new Set('lim liminf limsup max min sup inf argmax argmin'.split(' '));
const SPACES = /^(?:[,:;>\s]|space|(?:en|thin|med|thick|nobreak)space|enskip)$/;

const ROLES: readonly (readonly [Role, RegExp])[] = [
  ['binary', /[+−±∓×÷·⋅∗⋆∘•∖∧-∪⊎⊓-⊡⊻-⊽⋄⋉⋊≀⨿]/],
  ['relation', /[=<>:←-⇿∈-∍∝∣-∦∴∵∼-⊋⊏-⊒⊢⊣⊥-⊵⋈⋘⋙⋠⋡⟂⟵-⟿⩽-⫌]/],
  ['largeOperator', /[∏-∑∫-∳⋀-⋃⨀-⨆]/],
  ['open', /\p{Ps}/u],
  ['close', /\p{Pe}/u],
  ['bar', /[|‖]/],
  ['punctuation', /[,;]/],
];

/** The ASCII characters that have been met, by their code. */
const asciiAtoms: Atom[] = [];

export function characterAtom(character: string): Atom {
  const code = character.length === 1 ? character.charCodeAt(0) : Infinity;
  return code < 0x80 ? (asciiAtoms[code] ??= readCharacter(character)) : readCharacter(character);
}

function readCharacter(character: string): Atom {
  const text = character === '-' ? '−' : character === "'" ? '′' : character;
  return atom(text, text === '*' ? 'binary' : ROLES.find(([, pattern]) => pattern.test(text))?.[0]);
}

/** Only names that have a symbol are kept, and there are only so many. */
const lookedUp = new Map<string, Atom>();

/** The symbol of a command that takes no argument, by its name without the backslash. */
export function symbolAtom(name: string): Atom | undefined {
  const known = lookedUp.get(name);
  if (known) return known;
  const symbol = lookUp(name);
  if (symbol) lookedUp.set(name, symbol);
  return symbol;
}

function lookUp(name: string): Atom | undefined {
  if (FUNCTIONS.has(name)) return atom(name, 'function');
  if (LIMITS.has(name)) return atom(name, 'largeOperator');
  if (SPACES.test(name)) return SPACE;
  if (/^q?quad$/.test(name)) return GAP;
  if (/^b?mod$/.test(name)) return atom('mod', 'relation');
  if (name === 'colon') return atom(':', 'punctuation');
  if (name === 'bot') return atom('⊥');
  if (/^[{}%$&#_|]$/.test(name)) return characterAtom(name === '|' ? '‖' : name);
  const text = SYMBOLS.get(name) ?? entity(name);
  if (text === undefined) return undefined;
  const side = /^([lr])[vV]ert$/.exec(name)?.[1];
  return side ? atom(text, side === 'l' ? 'open' : 'close') : characterAtom(text);
}

function entity(name: string): string | undefined {
  if (name.length < SHORTEST_ENTITY) return undefined;
  // What follows a variation selector is a glyph that few fonts have.
  const text = decodeHTMLStrict(`&${name};`).replace('\ufe00', '');
  return /^[\p{Script=Greek}\p{Sm}\p{So}\p{Ps}\p{Pe}†‡‵ℵ-ℸȷ]\u0338?$/u.test(text) ? text : undefined;
}
