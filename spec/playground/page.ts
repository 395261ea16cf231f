import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';

export const PLATFORMS = ['Telegram', 'Discord', 'Slack', 'WhatsApp'] as const;

let browser: Browser;
beforeAll(async () => {
  const executablePath = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  if (!executablePath) throw new Error('These specs need chromium on PATH. On Debian: apt-get install chromium');
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
});
afterAll(() => browser?.close());

/**
 * The page on a clock that only the test moves. With reduced motion, the default here, it shows each reply finished.
 * The test fails if the page logs an error or asks for anything but its own three files.
 */
export async function open(options: BrowserContextOptions = {}): Promise<Page> {
  const address = inject('address');
  const own = ['', 'main.js', 'main.css'].map((file) => address + file);
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1400, height: 900 }, ...options });
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (entry) => entry.type() === 'error' && faults.push(entry.text()));
  await page.route(
    ({ href }) => !own.includes(href),
    (route) => (faults.push(route.request().url()), route.abort()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(address);
  return page;
}

/** Lets the page's pause for typing pass. */
export const settle = (page: Page) => page.clock.runFor(250);

/** Sets the form: `pick` names radio buttons, `select` lists by label, and `fill` fields by label. */
export async function choose(
  page: Page,
  { pick = [], select = {}, fill = {} }: { pick?: string[]; select?: object; fill?: object },
) {
  for (const name of pick) await page.getByRole('radio', { name }).check();
  for (const [name, value] of Object.entries(select)) await page.getByRole('combobox', { name }).selectOption(value);
  for (const [name, value] of Object.entries(fill)) await page.getByRole('textbox', { name }).fill(value);
  await settle(page);
}

export const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
