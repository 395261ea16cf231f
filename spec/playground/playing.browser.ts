import { describe, expect, it } from 'vitest';
import { choose, open, seek, texts } from './page.js';

describe('playing a reply', () => {
  it('shows messages as they come, and pauses, skips and replays', async () => {
    const page = await open({ reducedMotion: 'no-preference' });
    await choose(page, { select: { Sample: 'Steps and code' } });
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
    await choose(page, { pick: [chat], select: { Sample: 'Steps and code', Mode: 'partial' } });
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
    expect(await texts(page, '#timeline .name')).toEqual(['model', ...pipe.match(/(?<=^ {4})\w+(?=\()/gm)!, 'onEvent']);
    expect(await texts(page, '#timeline li:nth-last-child(2) .marble')).toHaveLength(
      (await texts(page, '.body')).length,
    );
  });

  it.each([1400, 320])('keeps the numbers of a long reply apart at %i pixels', async (width) => {
    const page = await open();
    const Reply = Array.from({ length: 100 }, (_, n) => `Line ${n} of a long reply, with a few more words.\n\n`).join(
      '',
    );
    await choose(page, { pick: ['Discord'], fill: { Reply } });
    await page.setViewportSize({ width, height: 900 });
    const clashes = () =>
      page.locator('.lane :is(.block, .message)').evaluateAll(
        (marbles) =>
          marbles.filter((marble, index) => {
            const next = marbles[index + 1];
            const { right } = marble.getBoundingClientRect();
            const isCovered = next?.parentElement === marble.parentElement && next.getBoundingClientRect().left < right;
            return isCovered || marble.scrollWidth > marble.clientWidth;
          }).length,
      );
    await expect.poll(clashes).toBe(0);
    const labels = await texts(page, '#timeline li:nth-last-child(2) .marble');
    expect(labels.length).toBeGreaterThan(3);
    expect(labels.at(-1)?.split('–').at(-1)).toBe(String((await texts(page, '.body')).length));
  });
});

describe('Stop', () => {
  it('ends the reply where it is, leaves the past as it was, and can be undone', async () => {
    const page = await open();
    await choose(page, { select: { Sample: 'Steps and code' } });
    const whole = await texts(page, '.body');
    expect(await page.getByRole('button', { name: 'Stop' }).isDisabled()).toBe(true);
    await seek(page, 6000);
    const before = await texts(page, '.body');
    await page.getByRole('button', { name: 'Stop' }).click();
    const stopped = await texts(page, '.body');
    expect(stopped.join('')).toContain('Retry-After');
    expect(stopped.join('')).not.toContain('idempotency');
    expect(await texts(page, '#notes li')).toContainEqual(expect.stringMatching(/^Stopped.* 6\.0 s/));
    await seek(page, 5999);
    expect(await texts(page, '.body')).toEqual(before);

    await page.getByRole('button', { name: 'Undo stop' }).click();
    expect(await texts(page, '.body')).toEqual(whole);
  });

  it('leaves a mark on the timeline', async () => {
    const page = await open();
    await choose(page, { select: { Sample: 'An agent at work' } });
    await seek(page, 5000);
    await page.getByRole('button', { name: 'Stop' }).click();
    expect(await texts(page, '#timeline li:has(.stop) .name, #legend li:has(.stop)')).toEqual([
      'Stop pressed',
      'reader',
    ]);
  });

  it.each(['Telegram', 'Discord'])(
    'before any answer says that nothing was sent, and leaves no status on %s',
    async (name) => {
      const page = await open();
      await choose(page, { pick: [name], select: { Sample: 'An agent at work' } });
      await seek(page, 1200);
      expect(await texts(page, '.body')).toEqual([expect.stringContaining('search')]);
      await page.getByRole('button', { name: 'Stop' }).click();
      expect(await texts(page, '.body')).toEqual([]);
      const lapses = name === 'Telegram' ? ['The draft lapses.'] : [];
      expect(await texts(page, '#notes strong')).toEqual(['Nothing sent.', ...lapses]);
    },
  );
});

it.each(['blocks', 'partial'])('has a legend for every mark in %s mode, and no two look alike', async (Mode) => {
  const page = await open();
  await choose(page, { pick: ['Failing'], select: { Sample: 'Reasoning first', Mode } });
  await page.getByRole('checkbox', { name: 'Tools,' }).check();
  await choose(page, {});
  const kindsIn = (where: string) =>
    page
      .locator(`${where} .marble`)
      .evaluateAll((marks) => [...new Set(marks.map((mark) => mark.classList[1]))].sort());
  expect(await kindsIn('#legend')).toEqual([...(await kindsIn('.lane')), 'now'].sort());
  const looks = await page.evaluate<string[]>(`[...document.querySelectorAll('#legend .marble')].map((mark) => {
    const { width, height, background, borderRadius } = getComputedStyle(mark);
    return [width, height, background, borderRadius].join();
  })`);
  expect(new Set(looks).size).toBe(looks.length);
});

describe('the connection', () => {
  it('delays messages when slow, shows retries when failing, and loses nothing', async () => {
    const page = await open();
    const duration = async () => Number(await page.locator('#time').getAttribute('max'));
    const [whole, quick] = [await texts(page, '.body'), await duration()];
    expect(await page.locator('.lane :is(.failure, .wait)').count()).toBe(0);

    await choose(page, { pick: ['Slow'] });
    expect(await duration()).toBeGreaterThanOrEqual(quick + 1500);
    await choose(page, { pick: ['Failing'] });
    expect(await page.locator('.lane .failure').count()).toBe(2);
    expect(await page.locator('.lane .wait').count()).toBe(2);
    expect(await texts(page, '#notes strong')).toEqual(expect.arrayContaining(['Retrying.', 'Rate limited.']));
    expect(await texts(page, '.body')).toEqual(whole);
  });
});
