import { describe, expect, it } from 'vitest';
import { choose, open, settle, texts } from './page.js';

describe('playing a reply', () => {
  it('shows messages as they come, and pauses, skips and replays', async () => {
    const page = await open({ reducedMotion: 'no-preference' });
    expect(await texts(page, '#chat-status')).toEqual(['typing…']);
    expect(await texts(page, '.body')).toEqual([]);

    await page.clock.runFor(5000);
    await page.getByRole('button', { name: 'Pause' }).click();
    await page.clock.runFor(20_000);
    expect(await texts(page, '.body')).toEqual([expect.stringMatching(/^Retrying a request/)]);

    await page.getByRole('button', { name: 'Skip' }).click();
    expect(await texts(page, '#chat-status')).toEqual(['Done: 3 messages']);
    await page.getByRole('button', { name: 'Replay' }).click();
    expect(await texts(page, '.body')).toEqual([]);
  });

  it.each([
    ['Private', /^Draft/],
    ['Group', /^Message 1/],
  ])('grows one message in a %s chat on Telegram', async (chat, caption) => {
    const page = await open({ reducedMotion: 'no-preference' });
    await choose(page, { pick: [chat], select: { Mode: 'partial' } });
    await page.clock.runFor(1500);
    const [early = ''] = await texts(page, '.body');
    await page.clock.runFor(1000);
    expect(await texts(page, '.bubble small')).toEqual([expect.stringMatching(caption)]);
    const [later = ''] = await texts(page, '.body');
    expect(later.slice(0, early.length)).toBe(early);
    expect(later.length).toBeGreaterThan(early.length);
  });

  it.each(['blocks', 'partial', 'final'])('has a row for each operator of the pipe in %s mode', async (Mode) => {
    const page = await open();
    await choose(page, { select: { Mode } });
    const [pipe = ''] = await texts(page, '#pipe');
    expect(await texts(page, '#timeline .name')).toEqual(['model', ...pipe.match(/(?<=^ {4})\w+(?=\()/gm)!]);
    expect(await texts(page, '#timeline li:last-child .marble')).toHaveLength((await texts(page, '.body')).length);
  });

  it('says why nothing streams, from the plan and from the run', async () => {
    const page = await open();
    await choose(page, { fill: { 'Shortest merge': '3000', Reply: `${'word '.repeat(25)}\n\n`.repeat(2) } });
    expect(await texts(page, '#notes code')).toContain('coalesced');
    await choose(page, { fill: { Reply: 'Short.' } });
    expect(await texts(page, '#notes code')).toContain('no-flush-point');
    await choose(page, { pick: ['WhatsApp'], select: { Mode: 'partial' } });
    expect(await texts(page, '#notes code')).toContain('no-preview');
  });
});

describe('bad settings', () => {
  it.each([
    ['Message limit', 'lots', /^Message limit must be a whole number/],
    ['Longest block', '-5', /^Longest block must be a whole number/],
    ['Shortest block', '900', /Shortest block.*Longest block/],
    ['Reply', ' ', /^The reply is empty/],
    ['Reply', 'word '.repeat(7000), /35000 characters.*Shorten it/],
    ['Message limit', '1', /too many to draw/],
  ])('name the fault in %s, and the page recovers (%#)', async (name, value, message) => {
    const page = await open();
    const before = await page.getByRole('textbox', { name }).inputValue();
    await choose(page, { fill: { [name]: value } });
    expect(await page.getByRole('alert').textContent()).toMatch(message);
    expect(await page.locator('#result[inert]').count()).toBe(1);

    await choose(page, { fill: { [name]: before } });
    expect(await texts(page, '#problems p')).toEqual([]);
    expect(await page.locator('[inert], [aria-invalid=true]').count()).toBe(0);
  });
});

describe('the page', () => {
  it('is set, played and copied by keyboard', async () => {
    const page = await open({ permissions: ['clipboard-read', 'clipboard-write'] });
    const tabTo = async (selector: string) => {
      for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
        expect(presses).toBeLessThan(30);
        await page.keyboard.press('Tab');
      }
    };
    await tabTo('[name=platform]');
    await page.keyboard.press('ArrowRight');
    await settle(page);
    expect(await texts(page, '#chat-title')).toEqual(['WhatsApp · private chat']);

    await tabTo('#time');
    await page.keyboard.press('Home');
    expect(await texts(page, '.body')).toEqual([]);
    await page.keyboard.press('End');
    expect(await texts(page, '#chat-status')).toEqual([expect.stringMatching(/^Done/)]);

    for (const id of ['pipe', 'config']) {
      await tabTo(`#copy-${id}`);
      await page.keyboard.press('Enter');
      await expect.poll(() => texts(page, `#copied-${id}`)).toEqual(['Copied']);
      expect([await page.evaluate('navigator.clipboard.readText()')]).toEqual(await texts(page, `#${id}`));
    }
  });

  it.each([320, 800, 1200])('does not scroll sideways at %i pixels', async (width) => {
    const page = await open({ viewport: { width, height: 700 } });
    await choose(page, { fill: { Reply: `${'long'.repeat(60)}\n\n\`\`\`\n${'wide '.repeat(40)}\n\`\`\`` } });
    const overflowing =
      '[...document.querySelectorAll("html, .card, #messages")].filter((box) => box.scrollWidth > box.clientWidth).length';
    expect(await page.evaluate(overflowing)).toBe(0);
  });
});
