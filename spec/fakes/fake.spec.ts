import { Api, InputFile } from 'grammy';
import { describe, expect, it } from 'vitest';
import { createFake } from './fake.js';

const bytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);

describe.each(['listen', 'inProcess'] as const)('a fake, by %s', (way) => {
  async function bodyOf(call: (url: string, send: typeof fetch | undefined) => Promise<unknown>) {
    const fake = createFake({ handle: () => ({ body: { ok: true } }), throttle: () => ({}) });
    const wire = await fake[way]();
    await call(wire.url, wire.fetch).finally(() => wire.close());
    return fake.calls[0]!.body;
  }

  it('reads a form with a file', async () => {
    const body = new FormData();
    body.set('field', 'é');
    body.set('file', new Blob([bytes], { type: 'image/png' }), 'café 1.png');
    expect(await bodyOf((url, send = fetch) => send(url, { method: 'POST', body }))).toEqual({
      field: 'é',
      file: { name: 'café 1.png', type: 'image/png', bytes },
    });
  });

  it("reads grammY's form", async () => {
    const body = await bodyOf((apiRoot, fetch) =>
      new Api('1:a', { apiRoot, ...(fetch && { fetch }) }).sendDocument(7, new InputFile(bytes, 'café 1.png')),
    );
    expect(body.chat_id).toBe('7');
    expect(body[body.document.replace('attach://', '')]).toMatchObject({ name: 'café 1.png', bytes });
  });

  it('reads raw bytes', async () => {
    const body = await bodyOf((url, send = fetch) => send(url, { method: 'POST', body: bytes }));
    expect(body).toEqual({ name: '', type: '', bytes });
  });
});
