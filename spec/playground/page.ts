import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';

export const PLATFORMS = [
  'Telegram',
  'Discord',
  'Slack',
  'WhatsApp',
  'Matrix',
  'Teams',
  'Feishu',
  'Mattermost',
  'Google Chat',
] as const;

let browser: Browser;
beforeAll(async () => {
  const executablePath = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  if (!executablePath) throw new Error('These specs need chromium on PATH. On Debian: apt-get install chromium');
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
});
afterAll(() => browser?.close());

/** Tabs are slow to start, so a test takes over one that an earlier test is done with. */
const idle: { page: Page; faults: string[] }[] = [];
/** The server bundles the page anew for each request, so each file is asked for once. */
const served = new Map<string, { body: Buffer; headers: Record<string, string> }>();

async function newTab(address: string) {
  const own = ['', 'main.js', 'main.css'].map((file) => address + file);
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (entry) => entry.type() === 'error' && faults.push(entry.text()));
  await page.route('**', async (route) => {
    const url = route.request().url();
    if (!own.includes(url)) return (faults.push(url), route.abort());
    if (!served.has(url)) {
      const response = await route.fetch();
      served.set(url, { body: await response.body(), headers: response.headers() });
    }
    return route.fulfill(served.get(url));
  });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  return { page, faults };
}

/**
 * The page on a clock that only the test moves. With reduced motion, the default here, it shows each reply finished.
 * The test fails if the page logs an error or asks for anything but its own three files.
 */
export async function open({
  reducedMotion = 'reduce',
  colorScheme = 'light',
  viewport,
}: Pick<BrowserContextOptions, 'reducedMotion' | 'colorScheme' | 'viewport'> = {}): Promise<Page> {
  const address = inject('address');
  const { page, faults } = idle.pop() ?? (await newTab(address));
  onTestFinished(async () => {
    await page.evaluate('sessionStorage.clear(); scrollTo(0, 0)');
    expect(faults).toEqual([]);
    idle.push({ page, faults });
  });
  await page.emulateMedia({ reducedMotion, colorScheme });
  await page.setViewportSize(viewport ?? { width: 1400, height: 900 });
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

/** Moves the playhead. */
export const seek = (page: Page, ms: number) => page.getByRole('slider', { name: 'Time' }).fill(String(ms));

/** Whether all of an element is in the window, with nothing over it. */
export const isInSight = (page: Page, selector: string) =>
  page.locator(selector).evaluate((part) => {
    const { left, top, bottom, width } = part.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => part.contains(part.ownerDocument.elementFromPoint(left + width / 2, y)));
  });

/** What the button `copy-<id>` has just copied. */
export async function copied(page: Page, id: string): Promise<string> {
  await expect.poll(() => texts(page, `#copied-${id}`)).toEqual(['Copied']);
  return page.evaluate('navigator.clipboard.readText()');
}

export const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
