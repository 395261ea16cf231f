import { chosen } from './flags.js';
import { TEXTS } from './replies.js';

export const repeating =
  (unit: string, start = '') =>
  (length: number): string =>
    (start + unit.repeat(Math.ceil(length / unit.length))).slice(0, length).toWellFormed();

/** Texts of any length. All but the first are hard on some part of the code. */
export const SHAPES = {
  replies: repeating(`${TEXTS.join('\n\n')}\n\n`),
  paragraph: repeating('A ferry leaves the north quay every hour. '),
  cjk: repeating('船は毎時北の岸を出て'),
  word: repeating('z'),
  emoji: repeating('👨‍👩‍👦'),
  table: repeating('| 3 | 4 |\n', '| x | y |\n|---|---|\n'),
  list: repeating('1. fruit\n   - pear\n'),
  fence: repeating('total += 2;\n', '```js\n'),
  brackets: repeating('[b '),
  stars: repeating('**c *d '),
  ticks: repeating('`` e` '),
  quotes: repeating('> '),
  blank: repeating(' \n'),
  dots: repeating('.'),
  angles: repeating('<thin <a '),
  mentions: repeating('the `<think>` tag '),
  thoughts: repeating('<think>Hm.</think> Yes. '),
};

/** Each subject with the shapes that `--only` leaves it, as "subject / shape". */
export function byShape<T>(subjects: Record<string, T>) {
  const pairs = Object.keys(subjects).flatMap((name) =>
    Object.keys(SHAPES).map((shape) => [`${name} / ${shape}`, name]),
  );
  const wanted = new Map(chosen(Object.fromEntries(pairs)));
  return Object.entries(subjects)
    .map(([name, subject]) => ({
      name,
      subject,
      shapes: Object.entries(SHAPES).filter(([shape]) => wanted.has(`${name} / ${shape}`)),
    }))
    .filter(({ shapes }) => shapes.length > 0);
}
