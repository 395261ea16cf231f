import { describe, expect, it } from 'vitest';
import { choose, open, seek, texts } from './page.js';

async function show(Sample: string, platform = 'Telegram') {
  const page = await open();
  await choose(page, { pick: [platform], select: { Sample } });
  return page;
}

describe('an agent', () => {
  it('shows its tools as a checklist or a line, and then sources, a file and buttons', async () => {
    const page = await show('An agent at work');
    expect((await texts(page, '.body'))[0]).toMatch(/\[1\].*\[2\]/s);
    expect(await texts(page, '.file strong')).toEqual(['brewing.csv']);
    expect(await texts(page, '.bubble:last-child a')).toEqual(['Green tea', 'Oolong', 'About tea ↗']);
    expect(await texts(page, '.buttons > *')).toEqual(['Tell me more', 'About tea ↗']);
    await seek(page, 2900);
    expect(await texts(page, '.body')).toEqual([expect.stringMatching(/^✅ search_web\n⏳ write_file/)]);

    await page.getByRole('checkbox', { name: 'checklist' }).uncheck();
    await choose(page, {});
    await seek(page, 1200);
    expect(await texts(page, '.body')).toEqual(['🔧 search_web']);
  });

  it('has no buttons on Matrix, and the page says so', async () => {
    const page = await show('An agent at work', 'Matrix');
    expect(await texts(page, '.buttons')).toEqual([]);
    expect(await texts(page, '#notes strong')).toContain('Buttons not sent.');
  });

  it('has only buttons that WhatsApp takes, in the chat and in the pipe', async () => {
    const page = await show('An agent at work', 'WhatsApp');
    expect(await texts(page, '.buttons > *')).toEqual(['Tell me more']);
    expect((await texts(page, '#pipe'))[0]).not.toContain('About tea');
    expect(await texts(page, '#notes strong')).toContain('No link button.');
  });

  it.each(['Teams', 'Google Chat'])('has its file sent as code on %s', async (platform) => {
    const page = await show('An agent at work', platform);
    expect(await texts(page, '.file')).toEqual([]);
    expect(await texts(page, '.body pre')).toEqual([expect.stringMatching(/^tea,celsius/)]);
    expect(await texts(page, '#notes strong')).toContain('File sent as code.');
  });
});

it('turns a question into its outcome on a press, and can be answered again', async () => {
  const page = await show('An agent asks for approval');
  const [answer, question] = await texts(page, '.body');
  expect(question).toBe('Run publish_guide?YesNo');
  const asked = Number(await page.locator('#time').getAttribute('max'));

  await page.getByRole('button', { name: 'Yes' }).press('Enter');
  expect(await texts(page, '.body')).toEqual([answer, 'Approved, and the guide is published.']);
  expect(await page.locator('#messages:focus, .lane .click').count()).toBe(2);

  await seek(page, asked);
  await page.getByRole('button', { name: 'No', exact: true }).click();
  expect(await texts(page, '.body')).toEqual([answer, 'Denied, so nothing was published.']);
});

it.each([
  ['Telegram', 1, 3],
  ['Mattermost', 1, 3],
  ['WhatsApp', 0, 3],
  ['Google Chat', 0, 0],
])('shows three pictures on %s as %i album of %i', async (platform, albums, pictures) => {
  const page = await show('An album', platform);
  expect(await page.locator('.album').count()).toBe(albums);
  await expect
    .poll(() => page.evaluate('[...document.images].filter((one) => one.naturalWidth).length'))
    .toBe(pictures);
  expect((await texts(page, '.body')).join()).toMatch(/Sencha.*Oolong.*Assam/);
});

it('stops a model that loops, and says what the filter removed', async () => {
  const page = await show('A model in a loop');
  const shown = (await texts(page, '.body')).join('');
  expect(shown).toMatch(/\[…\]$/);
  expect(shown.length).toBeLessThan(1000);
  expect(await texts(page, '#notes li')).toContainEqual(expect.stringMatching(/^Loop stopped.* \d{4} characters/));
  expect(await texts(page, '#timeline li:has(.removed) .name')).toEqual(['stopLoops']);
});
