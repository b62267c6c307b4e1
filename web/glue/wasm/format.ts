// The little of wasm's binary format that it takes to cut the engine up, and to join it again.

export type Bytes = Uint8Array<ArrayBuffer>;

/** The ids of sections. */
export const [CUSTOM, GLOBALS, EXPORTS, CODE, DATA, DATA_COUNT] = [0, 6, 7, 10, 11, 12];

export const [I32_CONST, END] = [0x41, 0x0b];

const HEADER = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

export interface Section {
  id: number;
  content: Bytes;
}

export class Reader {
  offset = 0;

  constructor(private readonly bytes: Bytes) {}

  get isDone(): boolean {
    return this.offset >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.offset++];
    if (byte === undefined) throw new Error("the file ends too soon");
    return byte;
  }

  /** A number in LEB128. A signed one reads the same, unless it is negative. */
  number(): number {
    const byte = this.byte();
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * this.number();
  }

  /** Bytes that follow their count. */
  sized(): Bytes {
    const size = this.number();
    this.offset += size;
    if (this.offset > this.bytes.length) throw new Error("the file ends too soon");
    return this.bytes.subarray(this.offset - size, this.offset);
  }

  text(): string {
    return new TextDecoder().decode(this.sized());
  }

  /** Items that follow their count. */
  list<Item>(read: (reader: Reader) => Item): Item[] {
    return Array.from({ length: this.number() }, () => read(this));
  }

  rest(): Bytes {
    return this.bytes.subarray(this.offset);
  }
}

export function sectionsOf(module: Bytes): Section[] {
  if (HEADER.some((byte, index) => module[index] !== byte)) throw new Error("the file is not wasm");
  const [reader, sections] = [new Reader(module.subarray(HEADER.length)), [] as Section[]];
  while (!reader.isDone) sections.push({ id: reader.byte(), content: reader.sized() });
  return sections;
}

/** Reads the section with an id, or the custom section with a name. */
export function readerOf(sections: Section[], wanted: number | string): Reader {
  for (const { id, content } of sections) {
    const reader = new Reader(content);
    if (id === wanted || (id === CUSTOM && reader.text() === wanted)) return reader;
  }
  throw new Error(`the file has no section ${String(wanted)}`);
}

export function moduleOf(sections: Section[]): Bytes {
  return concat([HEADER, ...sections.flatMap(({ id, content }) => [[id], leb128(content.length), content])]);
}

export function customSection(name: string, content: Bytes): Section {
  return { id: CUSTOM, content: concat([text(name), content]) };
}

export function concat(pieces: ArrayLike<number>[]): Bytes {
  const whole = new Uint8Array(pieces.reduce((total, piece) => total + piece.length, 0));
  pieces.reduce((offset, piece) => (whole.set(piece, offset), offset + piece.length), 0);
  return whole;
}

export function leb128(number: number): number[] {
  return number < 0x80 ? [number] : [(number & 0x7f) | 0x80, ...leb128(number >>> 7)];
}

/** The instruction for a constant that is not negative. Its bit 6 would be read as a sign. */
export function i32Const(number: number): number[] {
  const signed = (rest: number): number[] => (rest < 0x40 ? [rest] : [(rest & 0x7f) | 0x80, ...signed(rest >>> 7)]);
  return [I32_CONST, ...signed(number)];
}

export function sized(bytes: ArrayLike<number>): Bytes {
  return concat([leb128(bytes.length), bytes]);
}

export function text(name: string): Bytes {
  return sized(new TextEncoder().encode(name));
}

export function list(items: ArrayLike<number>[]): Bytes {
  return concat([leb128(items.length), ...items]);
}

/** The content of a section that is a list, with `items` after its own. */
export function extended(content: Bytes, items: ArrayLike<number>[]): Bytes {
  const reader = new Reader(content);
  return concat([leb128(reader.number() + items.length), reader.rest(), ...items]);
}
