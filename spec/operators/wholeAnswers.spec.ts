import { concat, from, throwError } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { defineChannel, markdown, streamReply } from '../../index.js';
import { collect, expectMarbles, message } from '../support/marbles.js';

function reply(inputs, options = {}, target: any = markdown) {
  const notes: string[] = [];
  const onNote = ({ code }) => void notes.push(code);
  const { values, error } = collect(from(inputs).pipe(streamReply(target, { mode: 'final', onNote, ...options })));
  const messages: any[] = values.filter(({ type }) => type === 'message');
  return { texts: messages.map(({ text }) => text), files: messages.flatMap(({ file }) => file ?? []), notes, error };
}
const image = (base64 = 'QUJD') => `![chart](data:image/png;base64,${base64})`;
const chart = { name: 'chart.png', mediaType: 'image/png', data: new Uint8Array([65, 66, 67]) };

describe('a data: image', () => {
  it('leaves as a file when it closes', () =>
    expectMarbles(streamReply(markdown), {
      source: '-a-b-|',
      result: '---F-|',
      values: { a: image().slice(0, -3), b: 'JD)', F: { ...message('chart.png'), file: chart } },
    }));

  it('keeps its place, however the text is sliced', () => {
    const text = `Look! ${image('QUJD "A title"')}\n\nDone!`;
    for (const tokens of [[text], text.split('')])
      expect(reply(tokens)).toEqual({ texts: ['Look!', 'chart.png', 'Done!'], files: [chart], notes: [] });
  });

  it.for([`\`${image()}\``, `\`\`\`\n${image()}\n\`\`\``, `\\${image()}`, '![a](https://a.example/a.png)'])(
    'is none in %j',
    (text) => expect(reply([text]).texts).toEqual([text]),
  );

  it('stays in the reasoning that holds it', () =>
    expect(reply([`<think>${image()}</think>Hi`]).texts).toEqual(['Hi']));

  it('may be longer than a text part', () => {
    const { texts, files } = reply([`A ${image('QUJD'.repeat(600_000))} B`]);
    expect([texts, files[0].data.length]).toEqual([['A', 'chart.png', 'B'], 1_800_000]);
  });

  it.for([
    ['too large', `A ${image('QUJD'.repeat(1_700_000))} B`, 'A chart B'],
    ['not base64', `A ${image('Q')} B`, 'A chart B'],
    ['broken off', `A ${image().slice(0, -1)}`, 'A chart'],
  ])('is its label and a note if %s', ([, text, shown]) =>
    expect(reply([text])).toEqual({ texts: [shown], files: [], notes: ['image-refused'] }),
  );

  it('takes no label past a transform', () =>
    expect(reply([image()], { transform: String }).texts).toEqual(['image.png']));
});

it('keeps a last ! when the source fails', () =>
  expect(
    reply(
      concat(
        ['Done!'],
        throwError(() => 'error'),
      ),
    ).texts,
  ).toEqual(['Done!']));

describe.for(['draft', 'blocks', 'final'])("longCode: 'file' in %s mode", (mode) => {
  const code = 'print(1)\n'.repeat(20);
  const options = { mode, longCode: 'file', chunk: { textChunkLimit: 100 } };
  const decoded = ({ data }) => new TextDecoder().decode(data);

  it('sends code that fits no message as a file, however the text is sliced', () => {
    const text = `Run:\n\n\`\`\`python\n${code}\`\`\`\n\nOr:\n\n\`\`\`\nx\n\`\`\``;
    for (const tokens of [[text], text.split('')]) {
      const { texts, files } = reply(tokens, options);
      expect([texts, files.map(decoded)]).toEqual([['Run:', 'code.py', 'Or:\n\n```\nx\n```'], [code]]);
    }
  });

  it('takes the margin off code in a list', () => {
    const text = `- Run:\n${`~~~\n${code}~~~`.replace(/^/gm, '  ')}`;
    expect(reply([text], options).files.map(decoded)).toEqual([code]);
  });

  it('passes the code through transform first', () => {
    const { files } = reply([`~~~\n${code}~~~`], { ...options, transform: (text) => text.replaceAll('1', '2') });
    expect(files.map(decoded)).toEqual([code.replaceAll('1', '2')]);
  });

  it('keeps the code held when the source fails', () =>
    expect(
      reply(
        concat(
          ['~~~\nx'],
          throwError(() => 'error'),
        ),
        options,
      ).texts.join(),
    ).toContain('x'));
});

it('gives a note for what cannot be sent', () =>
  expect(reply([{ type: 'unsendable', what: 'a request for approval' }]).notes).toEqual(['unsendable']));

it.for(['draft', 'blocks', 'final'])('leaves room for a mention in %s mode', (mode) => {
  const mention = { add: ({ text }) => ({ text: `@me\n${text}` }) };
  const limited = (limits) => ({
    channel: defineChannel({ id: 'a', textChunkLimit: 99, ...limits }),
    chat: 'private',
    mention,
  });
  const caps = [{ max: 2, measure: ({ text }) => text.split('@').length - 1 }];
  for (const limits of [{ textChunkLimit: 10 }, { maxLinesPerMessage: 2 }, { caps }])
    expect(reply(['a@b\nc@d'], { mode }, limited(limits)).texts).toEqual(['a@b', 'c@d']);
});
