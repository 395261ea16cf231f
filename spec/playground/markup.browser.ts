import { describe, expect, it } from 'vitest';
import { choose, open, PLATFORMS, texts } from './page.js';

describe.each(PLATFORMS)('a message on %s', (platform) => {
  const show = async (Reply: string) => {
    const page = await open();
    await choose(page, { pick: [platform], select: { Mode: 'final' }, fill: { Reply } });
    return page;
  };

  it('shows formatting, and none of its marks', async () => {
    const page = await show('🍵 **bold *both* too** ~~gone~~ `a*b*`\n\n> quoted\n\n```js\nx = *y*\n```');
    expect(await texts(page, '.body em')).toEqual(['both']);
    expect((await texts(page, '.body strong')).join('')).toBe('bold both too');
    expect(await texts(page, '.body s')).toEqual(['gone']);
    expect(await texts(page, '.body code')).toEqual(['a*b*']);
    expect((await texts(page, '.body blockquote')).map((text) => text.trim())).toEqual(['quoted']);
    expect(await texts(page, '.body pre')).toEqual(['x = *y*']);
  });

  it('shows escaped marks as the model meant them', async () => {
    const page = await show(String.raw`snake_case, 2 * 3, \*stars\* and a < b & c`);
    const [shown] = await texts(page, '.body');
    expect(shown?.replaceAll(/[\u200b\u2060]/g, '')).toBe('snake_case, 2 * 3, *stars* and a < b & c');
  });

  it('shows a table as the platform can', async () => {
    const page = await show('| a | b |\n| - | - |\n| 1 | 2 |');
    expect(await texts(page, '.body td')).toEqual(
      ['Slack', 'Matrix', 'Feishu', 'Mattermost'].includes(platform) ? ['1', '2'] : [],
    );
    expect(await texts(page, '.body')).toEqual([expect.stringMatching(/1.*2/s)]);
  });

  it('shows a formula in Unicode, and the whole of a bare address that ends in a bracket', async () => {
    const address = 'https://example.com/Root_(mathematics)';
    const page = await show(`So $x^2 \\leq \\alpha$. See ${address}. Or not (https://example.com/b).`);
    expect((await texts(page, '.body'))[0]).toContain('x² ≤ α');
    expect(await page.evaluate('[...document.links].map(({ href }) => decodeURI(href))')).toEqual([
      address,
      'https://example.com/b',
    ]);
  });

  it('keeps HTML as text, loads no image, and links only to the web', async () => {
    const html = '<img src="/picture.png"> <script>document.title = 1</script> <b>tag';
    const links =
      '![a picture](https://example.com/a.png) [run](javascript:void(0)) <mailto:a@example.com> [ftp](ftp://example.com/a)';
    const page = await show(`${html}\n\n${links}`);
    expect((await texts(page, '.body'))[0]?.replaceAll(/[\u200b\u2060]/g, '')).toContain(html);
    expect(await page.locator('main :is(img, script, b)').count()).toBe(0);
    expect(await page.evaluate('[...document.links].map(({ href }) => href)')).toEqual(['https://example.com/a.png']);
  });
});

it('draws the lists of Matrix as lists, and HTML in its code as text', async () => {
  const page = await open();
  const Reply = '3. three\n4. four\n\n```html\n<img src="/a.png"> &amp;\n```';
  await choose(page, { pick: ['Matrix'], select: { Mode: 'final' }, fill: { Reply } });
  expect(await texts(page, '.body ol[start="3"] li')).toEqual(['three', 'four']);
  expect((await texts(page, '.body pre'))[0]?.trim()).toBe('<img src="/a.png"> &amp;');
});

it.each([
  ['Markdown', '**So** 4*1*6 = 24'],
  ['Plain text', 'So 4*1*6 = 24'],
])('shows the channel %s exactly as it is sent', async (channel, sent) => {
  const page = await open();
  await choose(page, { pick: [channel], fill: { Reply: '**So** 4*1*6 = 24' } });
  expect(await texts(page, '.body')).toEqual([sent]);
  expect(await texts(page, '.body :is(strong, em)')).toEqual([]);
});
