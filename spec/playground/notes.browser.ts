import { describe, expect, it } from 'vitest';
import { choose, open, PLATFORMS, seek, texts } from './page.js';

const paragraph = `${'word '.repeat(25)}\n\n`;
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
    [/^One block.*Shortest block/, { fill: { Reply: 'Short.' } }],
    [/^No draft.*Mode/, { pick: ['WhatsApp'], select: { Mode: 'partial' } }],
    [/^No status.*With tools/, { select: { Sample: 'Steps and code', Mode: 'progress' } }],
    [/^Many small messages.*Shortest block/, { pick: ['Group'] }],
  ])('say %s', async (note, choices) => {
    const page = await open();
    await choose(page, choices);
    const notes = await texts(page, '#notes li');
    expect(notes).toContainEqual(expect.stringMatching(note));
    expect(notes.join(' ')).not.toMatch(JARGON);
  });

  it('are none on the first view and for Final', async () => {
    const page = await open();
    expect(await texts(page, '#notes li')).toEqual(['None for these settings.']);
    await choose(page, { select: { Mode: 'final' } });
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
