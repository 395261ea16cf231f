// Captions and albums, through the whole pipe into the in-memory chat, on virtual time.
import { from, map, mergeMap, of, timer, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { createBudget, deliver, markdown, sendTo, streamReply, telegram } from '../../../index.js';
import { memoryTransport } from '../../../testing/index.js';
import { fileOf, image, inputsOf } from '../../support/media.js';

const [a, b, c] = ['a', 'b', 'c'].map((stem) => image(stem));
const captioned = (file, caption = `About ${file.name}`) => ({ ...file, caption });
const table = fileOf('t.csv', 'text/csv');

/** `script` has the parts of a reply, and between them the pauses in milliseconds. A call takes 10. */
function play(script, { fail, has, through, ...options }: any = {}) {
  const scheduler = new VirtualTimeScheduler();
  const calls = [];
  const notes = [];
  const log = (call) => {
    const names = (call.album ?? [call]).map(({ file }) => file?.name ?? call.content?.text);
    if (call.name === 'upload' || call.name === 'send') calls.push(`${scheduler.now() - 10} ${names.join('+')}`);
    return fail?.(call);
  };
  const chat = { ...memoryTransport(telegram, { latencyMs: 10, fail: log }, scheduler), ...has };
  let at = 0;
  const source = from(script).pipe(
    mergeMap((part: any) =>
      timer(typeof part === 'number' ? (at += part) : at, scheduler).pipe(
        mergeMap(() => (typeof part === 'number' ? [] : part.type ? [part] : inputsOf(part))),
      ),
    ),
  );
  const settings = { typing: false, budget: createBudget(), onNote: ({ code }) => notes.push(code), ...options };
  let result;
  const keep = (value) => (result = value);
  if (through)
    source.pipe(streamReply(chat, settings, scheduler), through, deliver(chat, settings, scheduler)).subscribe();
  else source.pipe(sendTo(chat, settings, scheduler)).subscribe({ next: keep, error: keep });
  scheduler.flush();
  const { messages } = chat.view();
  const shown = messages.map(({ text, caption }) => (caption ? `${text}: ${caption.text}` : text));
  return { calls, notes, shown, messages, result };
}

describe.each([{ mode: 'draft' }, { mode: 'blocks', humanDelay: {} }, { mode: 'final' }])('in $mode mode', (mode) => {
  it('sends images in a row as one album, each with its caption and receipt', () => {
    const { calls, shown, messages, result } = play([captioned(a, '**May**'), b, captioned(c), 1000], mode);
    expect(calls).toEqual([expect.stringMatching(/ a.png\+b.png\+c.png$/)]);
    expect(shown).toEqual(['a.png: May', 'b.png', 'c.png: About c.png']);
    expect(messages.map(({ album }) => album)).toEqual(['1', '1', '1']);
    expect(messages[0].caption).toEqual({ text: 'May', entities: [{ type: 'bold', offset: 0, length: 3 }] });
    expect(result.receipts).toMatchObject([{ id: '1', caption: { text: 'May' } }, { id: '2' }, { id: '3' }]);
    expect(result.seen).toBe('a.png\n\n**May**\n\nb.png\n\nc.png\n\nAbout c.png');
  });

  it('ends an album at text, at another file and at a document, but not at white space', () => {
    const { calls } = play([a, '\n', b, 'Text', c, table, a, { ...b, as: 'document' }, c], mode);
    expect(calls.map((call) => call.split(' ')[1]).join(' ')).toBe('a.png+b.png Text c.png t.csv a.png b.png c.png');
  });

  it.each(['split', 'file'])('shows a caption to transform once, with longCode %s', (longCode) => {
    const transform = (text) => text.replace('falcon', 'bird').replace('About', 'About,');
    const { shown, result } = play([captioned(table, 'About falcon')], { ...mode, longCode, transform });
    expect(shown).toEqual(['t.csv: About, bird']);
    expect(JSON.stringify(result)).not.toContain('falcon');
  });
});

describe('the wait for another image', () => {
  it('is 250 ms from the last', () => {
    expect(play([a, 249, b, 249, c, 1000]).calls).toEqual(['748 a.png+b.png+c.png']);
    expect(play([a, 251, b, 1000]).calls).toEqual(['250 a.png', '501 b.png']);
  });

  it('ends when the source does, or text begins', () => {
    expect(play([a, 100]).calls).toEqual(['100 a.png']);
    expect(play([a, 100, 'Some text that goes on for a good while yet', 1000]).calls[0]).toBe('100 a.png');
  });

  it('is not made for other files, or where there are no albums', () => {
    expect(play([captioned(table), 1000]).calls).toEqual(['0 t.csv']);
    expect(play([a, 1000], { has: { albums: undefined } }).calls).toEqual(['0 a.png']);
  });

  it('leaves the image undelivered if the reply is cancelled meanwhile', () => {
    const scheduler = new VirtualTimeScheduler();
    const chat = memoryTransport(markdown, {}, scheduler);
    let result;
    timer(0, 1000, scheduler)
      .pipe(
        mergeMap(() => inputsOf(captioned(a))),
        sendTo(chat, { cancel: timer(100, scheduler) }, scheduler),
      )
      .subscribe((sent) => (result = sent));
    scheduler.flush();
    expect(chat.view().messages).toEqual([]);

    from(structuredClone(result.undelivered))
      .pipe(deliver(chat, {}, scheduler) as any)
      .subscribe();
    scheduler.flush();
    expect(chat.view().messages).toMatchObject([{ text: 'a.png', caption: { text: 'About a.png' } }]);
  });
});

it('starts another album when one is full', () => {
  const { messages } = play(Array.from({ length: 13 }, (_, index) => image(`p${index}`)));
  expect(messages.map(({ album }) => album).join(' ')).toBe('1 1 1 1 1 1 1 1 1 1 11 11 11');
});

describe('an album that fails', () => {
  it('goes on as single files, each with its own fallbacks, and a later album is tried again', () => {
    const fail = ({ name, count, file }) =>
      name === 'upload' && (count === 1 || file.name === 'b.png') ? { kind: 'badFile' } : undefined;
    const { shown, notes, calls, result } = play([captioned(a), captioned(b), c, 'Text', a, c], {
      fail,
      mode: 'final',
    });
    expect(shown).toEqual(['a.png: About a.png', 'b.png', 'About b.png', 'c.png', 'Text', 'a.png', 'c.png']);
    expect(notes).toEqual(['sent-one-by-one', 'sent-as-document', 'file-not-sent']);
    expect(calls.at(-1)).toContain('a.png+c.png');
    expect(result.receipts.filter(({ maybeRepeated }) => maybeRepeated)).toEqual([]);
  });

  it.each([[['unsure']], [['unsure', 'fatal']]])('flags every receipt after %s', (kinds) => {
    const fail = ({ album, count }) => (album && kinds[count - 1] ? { kind: kinds[count - 1] } : undefined);
    const { result } = play([a, b, table], { fail });
    expect(result.receipts.map(({ maybeRepeated }) => maybeRepeated)).toEqual([true, true, false]);
  });
});

describe('a caption follows as a message', () => {
  const follows = ['a.png', 'About a.png', 'b.png'];

  it('for a transport that knows only upload, or not even that', () => {
    expect(play([captioned(a), b], { has: { captions: undefined, albums: undefined } }).shown).toEqual(follows);
    const { shown, messages } = play([captioned(a), b], { has: { upload: undefined } });
    expect(shown).toEqual(follows);
    expect(messages.filter(({ file }) => file)).toEqual([]);
  });

  it('if it does not fit, and so ends the album', () => {
    const { calls, result } = play([c, captioned(a), b], { has: { captions: { fit: () => false } } });
    expect(calls).toEqual(['0 c.png+a.png', '10 About a.png', '20 b.png']);
    expect(result.receipts.map(({ id }) => id)).toEqual(['1', '2', '3', '4']);
  });

  it.each(['badMarkup', 'tooLong', 'fatal'])('if it is refused as %s', (kind) => {
    const fail = ({ name, album, content }) => (name === 'upload' && (album || content) ? { kind } : undefined);
    const { shown, messages, result } = play([captioned(a), b], { fail });
    expect(shown).toEqual(follows);
    expect(messages[0].file.data).toBe(a.data);
    expect(result.seen).toBe(follows.join('\n\n'));
  });

  it('or as several, if it is long', () => {
    const caption = Array.from({ length: 1500 }, (_, index) => `w${index}`).join(' ');
    const { shown, result } = play([captioned(a, caption)]);
    expect([shown[0], shown.slice(1).join(' ')]).toEqual(['a.png', caption]);
    expect(result.seen).toBe(`a.png\n\n${caption}`);
  });
});

it('leaves out a blank caption, and refuses one that is no text', () => {
  expect(play([captioned(a, ' \n')]).shown).toEqual(['a.png']);
  expect(play([captioned(a, 5 as any)]).result.message).toContain("A file's caption must be a string of Markdown");
  expect(play([{ ...a, as: 'photo' }]).result.message).toContain('must be one of "voice", "document"');
});

it("sends a caption as a user's operator has left it", () => {
  const through = map((update: any) => ({ ...update, text: update.text.replace('falcon', 'bird') }));
  const { shown, messages } = play([captioned(a, 'A falcon')], { through });
  expect(shown).toEqual(['a.png: A bird']);
  expect(JSON.stringify(messages)).not.toContain('falcon');
});

it('sends the caption of a message that was made by hand', async () => {
  const chat = memoryTransport(telegram);
  await of({ type: 'message', text: 'a.png', file: captioned(a, '*Hi*') } as const)
    .pipe(deliver(chat))
    .forEach(() => {});
  expect(chat.view().messages).toMatchObject([{ caption: { text: 'Hi' } }]);
});

it('sends a document as one, and tries refused audio or video as one', () => {
  const fail = ({ count }) => (count === 2 ? { kind: 'badFile' } : undefined);
  const { messages, notes } = play([{ ...a, as: 'document' }, captioned(fileOf('v.mp4', 'video/mp4'))], { fail });
  expect(messages).toMatchObject([{ asDocument: true }, { asDocument: true, caption: { text: 'About v.mp4' } }]);
  expect(notes).toEqual(['sent-as-document']);
});

it('puts buttons after a file and its caption', () => {
  const { shown, messages } = play([captioned(a), captioned(b)], { buttons: [{ label: 'More', data: 'more' }] });
  expect(shown).toEqual(['a.png: About a.png', 'b.png: About b.png', '↓']);
  expect(messages[2].buttons).toHaveLength(1);
});

it('ends an album at buttons in mid-reply', () => {
  const buttons = { type: 'buttons', buttons: [{ label: 'This one', data: 'pick' }] };
  const { calls } = play([a, captioned(b), buttons, c, buttons, 1000]);
  expect(calls).toEqual(['0 a.png+b.png', '10 ↓', '20 c.png', '30 ↓']);
});

it('counts each image for maxMessages, but no caption that it carries', () => {
  const images = [a, b, c].map((file) => captioned(file));
  expect(play([images[0]], { maxMessages: 1 }).shown).toEqual(['a.png: About a.png']);
  expect(play(images, { maxMessages: 3 }).shown).toEqual(images.map(({ name }) => `${name}: About ${name}`));
  const { calls, result } = play([...images, 'Text'], { maxMessages: 3, mode: 'final' });
  expect(calls).toEqual(['0 a.png+b.png', '10 reply.md']);
  expect(result.seen).toContain('About c.png\n\nText');
});

it('replaces a message once, though several receipts name it', () => {
  const scheduler = new VirtualTimeScheduler();
  const chat = memoryTransport(markdown, {}, scheduler);
  of('Old')
    .pipe(sendTo(chat, {}, scheduler))
    .subscribe();
  scheduler.flush();
  of('New')
    .pipe(sendTo(chat, { replace: ['1', '1'] }, scheduler))
    .subscribe();
  scheduler.flush();
  expect(chat.view().messages).toMatchObject([{ id: '1', text: 'New' }]);
});
