import fc from 'fast-check';
import { firstValueFrom } from 'rxjs';
import { expect, it, onTestFinished } from 'vitest';
import { fetchWithBytes, joinBytes, multipart, requestJson } from '../../../lib/transport/index.js';
import { createFake } from '../../fakes/fake.js';
import { fileOf } from '../../support/media.js';

const file = fileOf('отчёт.pdf', 'application/pdf');
const parse = (form) => new Response(joinBytes(form), { headers: { 'content-type': form.type } }).formData();

it("writes a form that the runtime's own parser reads back", async () => {
  const name = fc.string({ unit: fc.constantFrom('a', '"', ' ', ';', '雨', '\r\n', '-'), minLength: 1 });
  await fc.assert(
    fc.asyncProperty(name, fc.uint8Array(), fc.string({ unit: 'grapheme' }), async (given, data, text) => {
      const form = await parse(multipart({ text, file: { ...file, name: given, data } }));
      const read: any = form.get('file');
      expect([[...form.keys()], form.get('text')]).toEqual([['text', 'file'], text]);
      expect([read.name, read.type, new Uint8Array(await read.arrayBuffer())]).toEqual([given, file.mediaType, data]);
    }),
  );
});

it('lets no media type write a header', async () => {
  const form = await parse(multipart({ file: { ...file, mediaType: 'text/plain\r\nX: y' } }));
  expect(form.get('file')).toMatchObject({ type: 'application/octet-stream' });
});

const withoutStreams = async (url, { body, ...init }: any) =>
  fetch(url, { ...init, body: body instanceof Uint8Array ? body : String(body) });

it.each([
  ["Node's fetch", fetch],
  ['a fetch that knows no streams', withoutStreams],
])('sends it with its length through %s, again for each try', async (_name, through) => {
  const fake = createFake({ handle: () => ({ body: {} }), throttle: () => ({}) });
  const wire = await fake.listen();
  onTestFinished(() => wire.close());
  const form = multipart({ file });
  const request = requestJson(wire.url, { headers: { 'x-own': 'kept' }, fetch: fetchWithBytes(through, form) });
  await firstValueFrom(request);
  await firstValueFrom(request);
  const call = {
    headers: { 'content-length': String(joinBytes(form).length), 'x-own': 'kept' },
    body: { file: { name: file.name, bytes: file.data } },
  };
  expect(fake.calls).toMatchObject([call, call]);
});

it('hands fetch the very bytes of the file', async () => {
  const pieces = [];
  const reading = async (_url, { body }: any) => {
    for await (const piece of body) pieces.push(piece);
    return Response.json({});
  };
  await firstValueFrom(requestJson('http://fake.invalid', { fetch: fetchWithBytes(reading, multipart({ file })) }));
  expect(pieces.includes(file.data)).toBe(true);
});
