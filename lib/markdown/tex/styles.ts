import { decodeHTMLStrict } from 'entities/decode';

type Style = (text: string) => string;

const pairs = (plain: string, small: string): Map<string, string> =>
  new Map(Array.from(plain, (character, i) => [character, small.charAt(i)]));

const SUPERSCRIPTS = pairs(
  '0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW⊤∘°′″*∗†‡',
  '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵀ°°′″**†‡',
);
const SUBSCRIPTS = pairs('0123456789+−=()aehijklmnoprstuvx,', '₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,');

function respell(text: string, alphabet: Map<string, string>): string | undefined {
  let respelt = '';
  for (const character of text) {
    const small = alphabet.get(character);
    if (small === undefined) return undefined;
    respelt += small;
  }
  return respelt;
}

/** The text in raised characters, if Unicode has them all. */
export const raised = (text: string): string | undefined => respell(text, SUPERSCRIPTS);
export const lowered = (text: string): string | undefined => respell(text, SUBSCRIPTS);

/** Matches a character of a superscript, or of a subscript. */
export const RAISED = /[⁰¹²³⁴-ⁿʰ-ˣᴬ-ᵛᶜᶠᶻⱽ]/;
export const LOWERED = /[₀-ₜᵢ-ᵥⱼ]/;

/** HTML names the letters of these alphabets, as in `&Ropf;`, and so knows the holes in Unicode's runs of them. */
export const alphabet =
  (suffix: 'opf' | 'scr' | 'fr'): Style =>
  (text) =>
    text
      .replace(/[a-z]/gi, (letter) => decodeHTMLStrict(`&${letter}${suffix};`))
      .replace(/^1$/, suffix === 'opf' ? '𝟙' : '1');

const BOLD_CAPITALS = 0x1d400 - 'A'.charCodeAt(0);
const BOLD_SMALL = 0x1d41a - 'a'.charCodeAt(0);

/** Bold tells a vector from its length. On anything longer than a letter it is only emphasis. */
export const boldLetters: Style = (text) =>
  text
    .normalize('NFD')
    .replace(/(?<![a-z_])[a-z](?![a-z])/gi, (letter) =>
      String.fromCodePoint(letter.charCodeAt(0) + (letter < 'a' ? BOLD_CAPITALS : BOLD_SMALL)),
    )
    .normalize();

export const onEach =
  (mark: string): Style =>
  (text) =>
    text.replace(/\S\p{M}*/gu, `$&${mark}`);

const LETTER_WITH_INDEX = new RegExp(`^([\\p{L}\\d]\\p{M}*)((?:${LOWERED.source}|′)*|_.)$`, 'u');
const OVERLINE = '\u0305';

/** A combining mark sits on one letter. Over more it is spelt out, but for a line, which can run on. */
const accent =
  (name: string, mark: string): Style =>
  (text) => {
    if (LETTER_WITH_INDEX.test(text)) return text.replace(LETTER_WITH_INDEX, `$1${mark}$2`).normalize();
    return name === 'bar' && /^[a-z\d]+$/i.test(text) ? onEach(OVERLINE)(text) : `${name}(${text})`;
  };

/** Each mark, and the commands that set it. */
const MARKS = {
  '\u0300': 'grave',
  '\u0301': 'acute',
  '\u0302': 'hat widehat',
  '\u0303': 'tilde widetilde',
  '\u0304': 'bar overline',
  '\u0306': 'breve',
  '\u0307': 'dot',
  '\u0308': 'ddot',
  '\u030a': 'mathring',
  '\u030c': 'check widecheck',
  '\u0311': 'arc overarc overparen wideparen',
  '\u20d6': 'overleftarrow',
  '\u20d7': 'vec overrightarrow',
  '\u20db': 'dddot',
  '\u20e1': 'line overleftrightarrow',
};

export const ACCENTS: ReadonlyMap<string, Style> = new Map(
  Object.entries(MARKS).flatMap(([mark, list]) => {
    const names = list.split(' ');
    return names.map((name) => [name, accent(names[0] ?? name, mark)] as const);
  }),
);
