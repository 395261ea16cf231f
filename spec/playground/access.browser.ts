import { expect, it } from 'vitest';
import { choose, copied, isInSight, open, settle, texts } from './page.js';

it.each([1400, 320])('is set, played, stopped and copied by keyboard at %i pixels', async (width) => {
  const page = await open({ viewport: { width, height: 640 } });
  const tabTo = async (selector: string, key = 'Tab') => {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
      expect(presses).toBeLessThan(30);
      await page.keyboard.press(key);
    }
    expect(await isInSight(page, `${selector}:focus`), selector).toBe(true);
  };
  await tabTo('#copy-link');
  await page.keyboard.press('Enter');
  expect(await copied(page, 'link')).toContain('platform=telegram');

  await tabTo('[name=speed]');
  await tabTo('[name=platform]', 'Shift+Tab');
  await page.keyboard.press('ArrowRight');
  await settle(page);
  expect(await texts(page, '#chat-title')).toEqual(['WhatsApp · private chat']);

  await tabTo('#time');
  await page.keyboard.press('End');
  expect(await texts(page, '#chat-status')).toEqual([expect.stringMatching(/^Done/)]);
  await page.keyboard.press('Home');
  expect(await texts(page, '.body')).toEqual([]);
  await tabTo('#stop', 'Shift+Tab');
  await page.keyboard.press('Enter');
  expect(await texts(page, '#chat-status, #stop:focus')).toEqual(['Done: 0 messages', 'Undo stop']);
  // With the stop undone there is nothing left to stop, and the button still keeps the focus.
  for (let presses = 0; presses < 2; presses++) {
    await page.keyboard.press('Enter');
    await settle(page);
    expect(await texts(page, '#stop[aria-disabled=true]:focus')).toEqual(['Stop']);
  }

  for (const id of ['pipe', 'config']) {
    await tabTo(`#copy-${id}`);
    await page.keyboard.press('Enter');
    expect([await copied(page, id)]).toEqual(await texts(page, `#${id}`));
  }
});

it.each([390, 320])('keeps the chat in sight while the form is set at %i pixels', async (width) => {
  const page = await open({ viewport: { width, height: 700 } });
  expect(await isInSight(page, '#messages')).toBe(true);
  await page.locator('#agent').focus();
  // Down to the last field and back, the chat hides none of them.
  for (const key of ['Tab', 'Shift+Tab'].flatMap((one) => Array(14).fill(one))) {
    await page.keyboard.press(key);
    expect([await isInSight(page, '#settings :focus'), await isInSight(page, '#messages')]).toEqual([true, true]);
  }
});

it.each([320, 800, 1200])('does not scroll sideways at %i pixels', async (width) => {
  const page = await open({ viewport: { width, height: 700 } });
  await page.getByRole('checkbox', { name: 'Tools,' }).check();
  const Reply = `${'long'.repeat(60)}\n\n\`\`\`\n${'wide '.repeat(40)}\n\`\`\``;
  await choose(page, { pick: ['Failing'], fill: { Reply } });
  const overflowing =
    '[...document.querySelectorAll("html, .card, #messages")].filter((box) => box.scrollWidth > box.clientWidth).length';
  expect(await page.evaluate(overflowing)).toBe(0);
});
