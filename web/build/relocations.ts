// What refers to what in the engine, as the linker's relocations say.

import * as wasm from "../glue/wasm/format";

/** A function, or a constant or a static. */
export interface Item {
  /** Those of a function, as the linker has them. Functions with the same code have become one. */
  names: string[];
  size: number;
  /** The functions that it calls, and the data whose address it has. */
  uses: Item[];
  /** The functions whose address it has. */
  pointsTo: Item[];
  /** Where data lies in memory. */
  address?: number;
}

/** An item's bytes within its section. */
interface Span {
  start: number;
  end: number;
  item: Item;
}

const SYMBOL_TABLE = 8;
const [FUNCTION, DATA, SECTION] = [0, 1, 3];
const [UNDEFINED, EXPLICIT_NAME] = [0x10, 0x40];

/** Kinds of relocation, from LLVM's tool conventions for wasm. */
const CALL = 0;
const FUNCTION_ADDRESSES = [1, 2];
const DATA_ADDRESSES = [3, 4, 5];
const WITHOUT_ITEM = [6, 7, 20];

/** The items of a module that was linked with `--emit-relocs`, and those of them that it exports. */
export function itemsOf(module: wasm.Bytes): { items: Item[]; exported: Item[] } {
  const sections = wasm.sectionsOf(module);
  const newItem = (size: number): Item => ({ names: [], size, uses: [], pointsTo: [] });

  const code = wasm.readerOf(sections, wasm.CODE);
  const bodies = code.list((): Span => {
    const item = newItem(code.sized().length);
    return { start: code.offset - item.size, end: code.offset, item };
  });
  const imported = importedFunctions(module);
  const functionAt = (index: number): Item | undefined => bodies[index - imported]?.item;

  const [segments, constants] = [segmentsOf(sections), [] as Span[]];
  const symbols = symbolTable(sections).list((reader) => {
    const [kind, flags] = [reader.byte(), reader.number()];
    if (kind !== DATA) {
      const index = reader.number();
      const name = kind !== SECTION && (!(flags & UNDEFINED) || flags & EXPLICIT_NAME) ? reader.text() : "";
      const item = kind === FUNCTION ? functionAt(index) : undefined;
      item?.names.push(name);
      return item;
    }
    reader.sized();
    if (flags & UNDEFINED) return undefined;
    const [segment, offset, size] = [segments[reader.number()], reader.number(), reader.number()];
    // What starts as zeros has no segment.
    if (!segment || offset >= segment.bytes.length) return undefined;
    const item = { ...newItem(size), address: segment.address + offset };
    constants.push({ start: segment.offset + offset, end: segment.offset + offset + size, item });
    return item;
  });

  relocate(wasm.readerOf(sections, "reloc.CODE"), bodies, symbols);
  relocate(wasm.readerOf(sections, "reloc.DATA"), constants, symbols);
  const exported = exportedFunctions(sections).flatMap((index) => functionAt(index) ?? []);
  return { items: [...bodies, ...constants].map(({ item }) => item), exported };
}

/** Gives each relocation to every span that holds it. */
function relocate(reader: wasm.Reader, spans: Span[], symbols: (Item | undefined)[]): void {
  reader.number();
  const relocations = reader.list(() => {
    const [kind, offset, symbol] = [reader.byte(), reader.number(), reader.number()];
    if (DATA_ADDRESSES.includes(kind)) reader.number();
    else if (![CALL, ...FUNCTION_ADDRESSES, ...WITHOUT_ITEM].includes(kind)) throw new Error(`relocation of kind ${String(kind)}`);
    return { kind, offset, target: WITHOUT_ITEM.includes(kind) ? undefined : symbols[symbol] };
  });
  const ahead = spans.toSorted((one, other) => other.start - one.start);
  let open: Span[] = [];
  for (const { kind, offset, target } of relocations.sort((one, other) => one.offset - other.offset)) {
    while ((ahead.at(-1)?.start ?? Infinity) <= offset) open.push(...ahead.splice(-1));
    open = open.filter(({ end }) => offset < end);
    if (open.length === 0) throw new Error(`nothing holds the relocation at ${String(offset)}`);
    for (const { item } of open) if (target) (FUNCTION_ADDRESSES.includes(kind) ? item.pointsTo : item.uses).push(target);
  }
}

function symbolTable(sections: wasm.Section[]): wasm.Reader {
  const linking = wasm.readerOf(sections, "linking");
  linking.number();
  while (linking.byte() !== SYMBOL_TABLE) linking.sized();
  return new wasm.Reader(linking.sized());
}

/** Each segment of data, with where its bytes lie in memory and in the section. */
export function segmentsOf(sections: wasm.Section[]): { address: number; offset: number; bytes: wasm.Bytes }[] {
  return wasm.readerOf(sections, wasm.DATA).list((reader) => {
    const address = activeAt(reader);
    const bytes = reader.sized();
    return { address, offset: reader.offset - bytes.length, bytes };
  });
}

/** Reads the start of a segment of data, and gives its address. */
function activeAt(reader: wasm.Reader): number {
  const [mode, instruction, offset, end] = [reader.number(), reader.byte(), reader.number(), reader.byte()];
  if (mode !== 0 || instruction !== wasm.I32_CONST || end !== wasm.END) throw new Error("a segment has no fixed place");
  return offset;
}

function exportedFunctions(sections: wasm.Section[]): number[] {
  const exports = wasm.readerOf(sections, wasm.EXPORTS).list((reader) => ({ name: reader.text(), kind: reader.byte(), index: reader.number() }));
  return exports.filter(({ kind }) => kind === FUNCTION).map(({ index }) => index);
}

export function importedFunctions(module: wasm.Bytes): number {
  return WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(({ kind }) => kind === "function").length;
}
