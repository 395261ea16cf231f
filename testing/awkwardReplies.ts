/** Keeps the check quick for a channel with a very large limit, or none. */
const LONGEST = 12_000;

const MENTIONS =
  '@everyone @here @all @channel @room @ada <@123> <@&123> <@U123> <!channel> <!here> <users/all> <at id=all></at>';

/** Mentions as platforms write them, in each place outside code where a channel may forget to defuse them. */
export const MENTION_REPLIES: Record<string, string> = {
  mentions: MENTIONS,
  'mentions in markup': `# ${MENTIONS}\n\n> **${MENTIONS}**\n\n- [${MENTIONS}](https://example.com)`,
  'mentions in a table': `| Who |\n|---|\n| ${MENTIONS} |`,
  'escaped mentions': `${MENTIONS.replace(/[@<]/g, '\\$&')} ${MENTIONS.replaceAll('@', '&#64;').replaceAll('<', '&lt;')}`,
};

/** Replies that channels get wrong, by name. The long ones need several messages of `limit` characters. */
export function awkwardReplies(limit: number): Record<string, string> {
  const length = Math.min(Math.max(2.5 * limit, 600), LONGEST);
  const fill = (write: (n: number) => string): string => {
    let text = '';
    for (let n = 1; text.length < length; n++) text += write(n);
    return text.trimEnd();
  };

  return {
    'one letter': 'k',
    'inline markup': '# Title\n\n**Bold with *italic* inside**, ~~struck~~, `a < b` and ``a ` tick``.\n\n---\n\nEnd.',
    'literal marks': 'Use snake_case, 2 * 3, a\\*b, <div>, R&D, $5 or €6, {x} [y] ~z~ and C:\\temp. Ask @everyone.',
    'unclosed markup': 'Some **bold, a [link](https://exa\n\n```py\nprint("cut off',
    'Windows line ends': 'First line\r\nsecond line\r\n\r\n- third\r\n- fourth\r\n',
    'emoji before markup': '😀 **wave** 👩‍👩‍👧 [family](https://example.com/f) 🇯🇵 `flag`',
    paragraphs: fill((n) => `Paragraph ${n} begins here. It has a **second** sentence.\n\n`),
    'one bold sentence': `**${fill((n) => `word${n} `)}**`,
    'one word': fill((n) => `x${n}`),
    'only emoji': fill(() => '😀👍🏽🚀'),
    'other scripts': fill((n) => `第${n}日は**雨**でした。Привет, мир. مرحبا بالعالم. नमस्ते। Cafe\u0301. `),
    'characters to escape': fill((n) => `a_${n} < b & c > d * e | `),
    links: fill((n) => `See [page ${n}](https://example.com/a_(b)?n=${n}&m=2). `),
    'a code block': `\`\`\`js\n${fill((n) => `\tif (a${n} < b) run(\`*${n}*\`);\n`)}\n\`\`\``,
    'nested lists': fill((n) => `${n}. Step ${n}\n    - [x] done\n    - [ ] open\n`),
    'a quote': fill((n) => `> Line ${n} is *quoted*.\n> > And nested.\n>\n`),
    'a table': `| Name | Size |\n|---|--:|\n${fill((n) => `| row ${n} | **${n}** kg |\n`)}`,
  };
}
