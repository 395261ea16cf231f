import { describe, expect, it } from 'vitest';
import { choose, open, PLATFORMS, seek, texts } from './page.js';

const paragraph = `${'word '.repeat(25)}\n\n`;
const code = (lines: number) =>
  `\`\`\`\n${Array.from({ length: lines }, (_, index) => `let x = ${index};\n`).join('')}\`\`\``;
/** A dotted key, a name in camel case, or the other project whose files the library reads. */
const JARGON = /\b(?:agents|channels)\.\w|\b[a-z]+[A-Z]\w+|OpenClaw/;

describe('the notes', () => {
  it.each([
    [
      /^Split by lines.*Line limit \(60\)/,
      { pick: ['Discord'], select: { Mode: 'final' }, fill: { Reply: '- item\n'.repeat(70) } },
    ],
    [/^Split by lines.*Line limit \(3\)/, { select: { Mode: 'partial' }, fill: { 'Line limit': '3' } }],
    [/^Split by length.*Message limit \(200\)/, { select: { Mode: 'final' }, fill: { 'Message limit': '200' } }],
    [/^Waited long enough.*5\.0 s.*Shortest merge/, { fill: { 'Shortest merge': '3000', Reply: paragraph.repeat(8) } }],
    [/^Kept whole.*Longest block \(300\)/, { fill: { Reply: `\`\`\`\n${'let x = 1;\n'.repeat(40)}\`\`\`` } }],
    [/^Nothing sent.*NO_REPLY/, { fill: { Reply: 'NO_REPLY' } }],
    [/^Nothing sent.*only reasoning/, { fill: { Reply: '<think>Hm.</think>' } }],
    [/^All merged.*Shortest merge/, { fill: { 'Shortest merge': '3000', Reply: paragraph.repeat(2) } }],
    [/^Reasoning removed.* \d+ characters/, { fill: { Reply: '<think>Hm.</think>Yes.' } }],
    [/^Control tokens removed.* 10 characters/, { fill: { Reply: 'Yes.<|im_end|>' } }],
    [/^Split into blocks.*Shortest block \(100\)/, {}],
    [/^One block.*Shortest block/, { fill: { Reply: 'Short.' } }],
    [/^No draft.*Mode/, { pick: ['WhatsApp'], select: { Mode: 'partial' } }],
    [/^No status.*Tools/, { select: { Sample: 'Steps and code', Mode: 'progress' } }],
    [/^Many small messages.*Shortest block/, { pick: ['Group'] }],
  ])('say %s', async (note, choices) => {
    const page = await open();
    await choose(page, choices);
    const notes = await texts(page, '#notes li');
    expect(notes).toContainEqual(expect.stringMatching(note));
    expect(notes.join(' ')).not.toMatch(JARGON);
  });

  it.each([
    [
      'Telegram',
      'final',
      '- **a**: `1`\n'.repeat(55),
      /^Split by entities\. Message 1 .*Telegram’s own limit of 100 entities/,
    ],
    ['Feishu', 'final', '| a |\n| - |\n| 1 |\n\n'.repeat(4), /^Split by tables.*Feishu’s own limit of 3 tables/],
    ['Discord', 'blocks', code(70), /^Split by lines\. Message 1 ends inside code.*Line limit \(60\)/],
    ['Telegram', 'blocks', code(400), /^Split by length\. Message 1 ends inside code.*Message limit \(4000\)/],
  ])('give the one real cause of a split on %s in %s mode', async (platform, Mode, Reply, cause) => {
    const page = await open();
    await choose(page, { pick: [platform], select: { Mode }, fill: { Reply } });
    const notes = await texts(page, '#notes li');
    expect(notes.filter((note) => /^(?:Split|Kept whole)/.test(note))).toEqual([expect.stringMatching(cause)]);
  });

  it('are none for a short reply in Final', async () => {
    const page = await open();
    await choose(page, { select: { Mode: 'final' }, fill: { Reply: 'Short.' } });
    expect(await texts(page, '#notes li')).toEqual(['None for these settings.']);
  });

  it('are not needed for the status of the first sample, which shows', async () => {
    const page = await open();
    await choose(page, { select: { Mode: 'progress' } });
    await seek(page, 2000);
    expect(await texts(page, '.body')).toEqual([expect.stringMatching(/^💭/)]);
  });

  it.each(PLATFORMS)('name no key or option on %s, in any mode', async (platform) => {
    const page = await open();
    await choose(page, { pick: [platform, 'Group', 'Failing'], select: { Sample: 'An agent at work' } });
    await choose(page, { fill: { 'Message limit': '150' } });
    for (const Mode of ['blocks', 'partial', 'block', 'progress', 'final']) {
      await choose(page, { select: { Mode } });
      expect(await page.locator('[inert]').count()).toBe(0);
      expect((await texts(page, '#notes li, .problem')).join(' ')).not.toMatch(JARGON);
      expect(await page.locator('body').textContent()).not.toContain('OpenClaw');
    }
  });
});
