// As much of GGUF, version 3, as a small model needs. The format is little-endian, as typed arrays are on x64 and Arm.

interface Value {
  /** GGUF's number for the type. */
  readonly type: number;
  readonly bytes: Buffer;
}

interface Tensor {
  readonly name: string;
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

const ALIGNMENT = 32;
const F32_TENSOR = 0;

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const aligned = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

export const uint = (value: number): Value => ({ type: 4, bytes: u32(value) });
export const int = (value: number): Value => ({ type: 5, bytes: u32(value) });
export const float = (value: number): Value => ({ type: 6, bytes: Buffer.from(Float32Array.of(value).buffer) });
export const text = (value: string): Value => ({ type: 8, bytes: string(value) });
export const list = (items: Value[]): Value => ({
  type: 9,
  bytes: Buffer.concat([u32(items[0]!.type), u64(items.length), ...items.map(({ bytes }) => bytes)]),
});

export function gguf(metadata: Record<string, Value>, tensors: Tensor[]): Buffer {
  const entries = Object.entries(metadata);
  const header = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(entries.length)];
  for (const [key, { type, bytes }] of entries) header.push(string(key), u32(type), bytes);

  let data = Buffer.alloc(0);
  for (const { name, shape, values } of tensors) {
    header.push(string(name), u32(shape.length), ...shape.map(u64), u32(F32_TENSOR), u64(data.length));
    data = aligned(Buffer.concat([data, Buffer.from(values.buffer)]));
  }
  return Buffer.concat([aligned(Buffer.concat(header)), data]);
}
