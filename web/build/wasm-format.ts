// The little of wasm's binary format that the build reads and writes by itself.

const HEADER_BYTES = 8;
const [CUSTOM_SECTION, CODE_SECTION] = [0, 10];
const FUNCTION_NAMES = 1;

/** The code of each function that the module defines, in order. */
export function functionBodies(module: Buffer): Buffer[] {
  let offset = HEADER_BYTES;
  const readLeb128 = (): number => {
    const byte = module.readUint8(offset++);
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * readLeb128();
  };
  // A section and a function alike begin with their size.
  const readSized = (): Buffer => {
    const size = readLeb128();
    offset += size;
    return module.subarray(offset - size, offset);
  };
  while (readLeb128() !== CODE_SECTION) readSized();
  readLeb128();
  return Array.from({ length: readLeb128() }, readSized);
}

/** A module that has no names yet, with `names` for its functions. The imported ones come first. */
export function withFunctionNames(module: Buffer, names: string[]): Buffer {
  const sized = (bytes: number[]): number[] => [...leb128(bytes.length), ...bytes];
  const text = (name: string): number[] => sized([...Buffer.from(name)]);
  const entries = [...leb128(names.length), ...names.flatMap((name, index) => [...leb128(index), ...text(name)])];
  return Buffer.concat([module, Buffer.from([CUSTOM_SECTION, ...sized([...text("name"), FUNCTION_NAMES, ...sized(entries)])])]);
}

function leb128(number: number): number[] {
  return number < 0x80 ? [number] : [(number & 0x7f) | 0x80, ...leb128(number >>> 7)];
}
