// Lays out the code of a module so that it compresses better, and puts it back.
//
// Opcodes repeat in long runs, which the operands between them break. So each kind of operand goes to a stream of its own.
// Both directions read the instructions alike, so code that is misread still comes back whole.

import * as wasm from "./format";

const PACKED = "packed code";

const STREAMS = [0, 1, 2, 3, 4, 5] as const;
const [OPCODES, CALLEES, LOCALS, CONSTANTS, OFFSETS, LABELS] = STREAMS;
const [BR_TABLE, F32_CONST, F64_CONST, PREFIX] = [0x0e, 0x43, 0x44, 0xfc];

/** The first and the last opcode of a kind, and the stream of each of its operands. */
const KINDS: [number, number, ...number[]][] = [
  [0x02, 0x04, OPCODES], // block, loop and if
  [0x0c, 0x0d, LABELS], // br and br_if
  [0x10, 0x10, CALLEES], // call
  [0x11, 0x11, OPCODES, OPCODES], // call_indirect
  [0x20, 0x22, LOCALS], // local.get, local.set and local.tee
  [0x23, 0x26, OPCODES], // get and set, of a global or a table
  [0x28, 0x3e, OPCODES, OFFSETS], // loads and stores
  [0x41, 0x42, CONSTANTS], // i32.const and i64.const
  [PREFIX, PREFIX, OPCODES],
];

const OPERANDS = Array.from({ length: 256 }, (_, opcode) => KINDS.find(([first, last]) => first <= opcode && opcode <= last)?.slice(2) ?? []);

export function pack(module: wasm.Bytes): wasm.Bytes {
  const packed = (code: wasm.Bytes): wasm.Section => {
    const streams = STREAMS.map((): number[] => []);
    walk(code.length, (stream, offset) => {
      const byte = code[offset] as number;
      streams[stream]?.push(byte);
      return byte;
    });
    return wasm.customSection(PACKED, wasm.list(streams.map(wasm.sized)));
  };
  return wasm.moduleOf(wasm.sectionsOf(module).map((section) => (section.id === wasm.CODE ? packed(section.content) : section)));
}

export function unpack(module: wasm.Bytes): wasm.Bytes {
  const unpacked = (section: wasm.Section): wasm.Section => {
    const reader = new wasm.Reader(section.content);
    if (section.id !== wasm.CUSTOM || reader.text() !== PACKED) return section;
    const streams = reader.list(() => ({ bytes: reader.sized(), taken: 0 }));
    const code = new Uint8Array(streams.reduce((total, { bytes }) => total + bytes.length, 0));
    walk(code.length, (number, offset) => {
      const stream = streams[number] as (typeof streams)[0];
      return (code[offset] = stream.bytes[stream.taken++] ?? 0);
    });
    return { id: wasm.CODE, content: code };
  };
  return wasm.moduleOf(wasm.sectionsOf(module).map(unpacked));
}

/** Calls `move` for each byte of a code section in turn, with the stream that it belongs in. `move` gives the byte. */
function walk(size: number, move: (stream: number, offset: number) => number): void {
  let offset = 0;
  const byte = (stream: number): number => (offset < size ? move(stream, offset++) : 0);
  const number = (stream: number): number => {
    let value = 0;
    for (let shift = 0, last = 0x80; last >= 0x80; shift += 7) value |= ((last = byte(stream)) & 0x7f) << shift;
    return value;
  };
  const repeat = (count: number, read: (stream: number) => number, stream: number): void => {
    for (let done = 0; done < count && offset < size; done++) read(stream);
  };
  number(OPCODES);
  while (offset < size) {
    const end = Math.min(number(LABELS) + offset, size);
    // The locals are pairs of a count and a type.
    repeat(2 * number(OPCODES), number, OPCODES);
    while (offset < end) {
      const opcode = byte(OPCODES);
      const operands = OPERANDS[opcode] as number[];
      for (let index = 0; index < operands.length; index++) number(operands[index] as number);
      if (opcode === BR_TABLE) repeat(number(LABELS) + 1, number, LABELS);
      else if (opcode === F32_CONST || opcode === F64_CONST) repeat(opcode === F32_CONST ? 4 : 8, byte, CONSTANTS);
    }
  }
}
