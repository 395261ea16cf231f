import { expect, it } from 'vitest';
import { choose, isInSight, open, settle, texts } from './page.js';

it.each([
  [1366, 657],
  [900, 657],
  [667, 375],
  [360, 540],
  [320, 480],
])('keeps the chat in sight when Mode is changed by keyboard at %i×%i', async (width, height) => {
  const page = await open({ viewport: { width, height } });
  await page.locator('#agent').focus();
  for (const field of ['mode', 'speed']) {
    for (let presses = 0; (await page.locator(`[name=${field}]:focus`).count()) === 0; presses++) {
      expect(presses).toBeLessThan(20);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('ArrowDown');
    await settle(page);
    for (const part of ['#settings :focus', '#chat-title', '#messages', '#play'])
      expect(await isInSight(page, part), `${part} at ${field}`).toBe(true);
  }
  expect((await texts(page, '#pipe'))[0]).toContain('toDraftUpdates');
});

it.each(['Discord', 'Slack', 'Mattermost'])('puts no box around the unpadded rows of %s in the dark', async (name) => {
  const page = await open({ colorScheme: 'dark' });
  await choose(page, { pick: [name] });
  const background = 'getComputedStyle(document.querySelector(".bubble")).backgroundColor';
  expect(await page.evaluate(background)).toBe('rgba(0, 0, 0, 0)');
});

it.each(['Matrix', 'Slack'])('has room for the numbers of a list from 2023 on %s', async (name) => {
  const page = await open();
  await choose(page, { pick: [name], fill: { Reply: '2023. First\n2024. Second' } });
  const spare = await page.locator('.body ol').evaluate((list) => {
    const number = list.appendChild(list.ownerDocument.createElement('span'));
    number.textContent = '2024. ';
    const { left, width } = number.getBoundingClientRect();
    return left - width - list.getBoundingClientRect().left;
  });
  expect(spare).toBeGreaterThanOrEqual(0);
});
