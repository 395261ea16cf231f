import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { choose, copied, isInSight, open, settle, texts } from './page.js';

const field = (page: Page, name: string) => page.getByRole('textbox', { name });

describe('a reply of your own', () => {
  it('outlasts a look at a sample, and a reload', async () => {
    const page = await open();
    await choose(page, { fill: { Reply: 'Mine.' } });
    await choose(page, { select: { Sample: 'Steps and code' } });
    await choose(page, { select: { Sample: 'Your own' } });
    expect(await texts(page, '.body')).toEqual(['Mine.']);
    await page.reload();
    expect(await texts(page, '.body')).toEqual(['Mine.']);

    await choose(page, { select: { Sample: 'Steps and code' } });
    await page.reload();
    await choose(page, { select: { Sample: 'Your own' } });
    expect(await field(page, 'Reply').inputValue()).toBe('Mine.');
  });

  it('outlasts an edit of a sample, and a link that brings another', async () => {
    const page = await open();
    await choose(page, { fill: { Reply: 'Mine.' } });
    await choose(page, { select: { Sample: 'An album' } });
    await field(page, 'Reply').press('x');
    const edited = await field(page, 'Reply').inputValue();
    await page.goto(`${page.url()}#sample=Your+own&reply=Theirs.`);
    await expect.poll(() => field(page, 'Reply').inputValue()).toBe('Theirs.');

    await page.reload();
    for (const [Sample, text] of Object.entries({
      'Your own': 'Mine.',
      'Your own 2': edited,
      'Your own 3': 'Theirs.',
    })) {
      await choose(page, { select: { Sample } });
      expect(await field(page, 'Reply').inputValue()).toBe(text);
    }
  });

  it.each([0, 5_000_000])('is refused in words at 720,000 characters, with %i in storage already', async (taken) => {
    const page = await open();
    await page.evaluate(`sessionStorage.setItem('other', 'x'.repeat(${taken}))`);
    // Laying out so much text takes a browser long, and is not what is tested.
    await page.evaluate(`{
      const field = document.getElementById('reply');
      field.hidden = true;
      field.value = '茶'.repeat(720_000);
      field.dispatchEvent(new Event('input', { bubbles: true }));
    }`);
    await settle(page);
    expect(await texts(page, '#reply-problem')).toEqual([expect.stringMatching(/720000 characters.*Shorten it/)]);
    await choose(page, { select: { Sample: 'Steps and code' } });
    expect(await texts(page, '#chat-status')).toEqual(['Done: 3 messages']);
  });
});

describe.each([1400, 320])('bad settings at %i pixels', (width) => {
  it.each([
    ['Message limit', 'lots', /^Message limit must be a whole number from 1 to 4096,/, false],
    ['Longest block', '-5', /^Longest block must be a whole number, 1 or more, such as 1200,/, false],
    ['Line limit', '0', /^Line limit must be a whole number, 1 or more, such as 20, or “none”/, false],
    ['Longest block', '99999', /^Longest block is 99999, above the Message limit, so 4000 is used/, true],
    ['Shortest block', '900', /Shortest block.*Longest block/, false],
    ['Reply', ' ', /^The reply is empty/, false],
    ['Reply', 'word '.repeat(7000), /35000 characters.*Shorten it/, false],
    ['Message limit', '1', /^Message limit makes over 300 messages/, false],
  ])('mark %s, say why under it, and can be mended (%#)', async (name, value, message, plays) => {
    const page = await open({ viewport: { width, height: 640 } });
    const before = await field(page, name).inputValue();
    await choose(page, { fill: { [name]: value } });
    expect(await field(page, name).getAttribute('aria-invalid')).toBe('true');
    const problem = `#${await field(page, name).getAttribute('aria-describedby')}`;
    expect(await texts(page, problem)).toEqual([expect.stringMatching(message)]);
    expect(await isInSight(page, problem)).toBe(true);
    expect(await page.locator('#chat[inert]').count()).toBe(plays ? 0 : 1);

    await choose(page, { fill: { [name]: before } });
    expect(await page.locator('[inert], [aria-invalid=true], .problem:not(:empty)').count()).toBe(0);
  });
});

it.each(['Discord', 'Telegram'])('takes "none" for the line limit on %s', async (platform) => {
  const page = await open();
  const fill = { Reply: '- item\n'.repeat(70), 'Line limit': 'none' };
  await choose(page, { pick: [platform], select: { Mode: 'final' }, fill });
  expect(await texts(page, '#chat-status')).toEqual(['Done: 1 message']);
  expect(await page.locator('[aria-invalid=true]').count()).toBe(0);
});

describe('copying', () => {
  it.each(['pipe', 'config', 'link'])('gives the %s of a change that was just made', async (id) => {
    const page = await open();
    await field(page, 'Longest block').fill('345');
    await page.locator(`#copy-${id}`).click();
    expect(await copied(page, id)).toContain('345');
  });

  it('gives a link that shows the same in another browser', async () => {
    const page = await open();
    await page.getByRole('checkbox', { name: 'Tools,' }).check();
    const fill = { Reply: 'Tea & **茶** #1 + 100%\n\nMore.', 'Line limit': '9' };
    await choose(page, { pick: ['Slack', 'Group', 'Failing'], select: { Mode: 'partial' }, fill });
    await page.getByRole('button', { name: 'Copy link' }).click();
    const link = await copied(page, 'link');
    const shown = (where: Page) => texts(where, '#chat-title, .body, #clock, #notes, #pipe');

    const other = await open();
    await other.goto(link);
    await expect.poll(async () => (await settle(other), shown(other))).toEqual(await shown(page));
    await other.goto('about:blank');
    await other.goto(link.replace('chat=group', 'chat=private'));
    expect(await texts(other, '#chat-title')).toEqual(['Slack · private chat']);
  });

  it('leaves your own reply out of the link to a sample', async () => {
    const page = await open();
    await choose(page, { fill: { Reply: 'Private' } });
    await choose(page, { select: { Sample: 'Steps and code' } });
    await page.getByRole('button', { name: 'Copy link' }).click();
    expect(await copied(page, 'link')).not.toContain('Private');
  });

  it('passes over what a link has that the form does not offer', async () => {
    const page = await open();
    const address = page.url();
    await page.goto('about:blank');
    await page.goto(`${address}#platform=fax&mode=loud&sample=gone&speed=fast`);
    expect(await texts(page, '#chat-title, #chat-status')).toEqual([
      'Telegram · private chat',
      expect.stringMatching(/^Done/),
    ]);
  });
});
