// A file of the engine other than the first: code and data that take their places in the first part, which is a whole module.
//
// Each kind of piece has a section of bytes, and one that says how far each lies past the one before, which compresses well.

import * as wasm from "./format";

/** The global in which a function that is not there yet leaves the number of its part, before it traps. */
export const MISSING = "missing_part";

/** What the worker knows of a file before it fetches it. */
export interface Listing {
  file: string;
  size: number;
  /** The numbers of the parts that need it. The first part has the number 0. */
  parts: number[];
  /** Whether one of those is fetched along with any other once the first step shows. */
  isUsual: boolean;
}

/** The body of a function with its index among the defined ones, or bytes of memory with their address. */
export interface Piece {
  place: number;
  bytes: wasm.Bytes;
}

export interface Part {
  code: Piece[];
  data: Piece[];
}

/** The section for the bytes of each kind of piece, and how many places a piece fills. */
const KINDS = {
  code: { id: wasm.CODE, extent: () => 1 },
  data: { id: wasm.DATA, extent: (bytes: wasm.Bytes) => bytes.length },
};

export function writePart(part: Part): wasm.Bytes {
  const sections = (kind: keyof Part): wasm.Section[] => {
    let end = 0;
    const gaps = part[kind].map(({ place, bytes }) => {
      const gap = place - end;
      end = place + KINDS[kind].extent(bytes);
      return wasm.leb128(gap);
    });
    return [wasm.customSection(kind, wasm.list(gaps)), { id: KINDS[kind].id, content: wasm.list(part[kind].map(({ bytes }) => wasm.sized(bytes))) }];
  };
  return wasm.moduleOf([...sections("code"), ...sections("data")]);
}

export function readPart(file: wasm.Bytes): Part {
  const sections = wasm.sectionsOf(file);
  const pieces = (kind: keyof Part): Piece[] => {
    const gaps = wasm.readerOf(sections, kind).list((reader) => reader.number());
    let end = 0;
    return wasm
      .readerOf(sections, KINDS[kind].id)
      .list((reader) => reader.sized())
      .map((bytes, index) => {
        const place = end + (gaps[index] ?? 0);
        end = place + KINDS[kind].extent(bytes);
        return { place, bytes };
      });
  };
  return { code: pieces("code"), data: pieces("data") };
}

/** `module`, with the code of `parts` in place of its own, and with their data too. */
export function join(module: wasm.Bytes, parts: Part[]): wasm.Bytes {
  const segment = ({ place, bytes }: Piece): wasm.Bytes => wasm.concat([[0, ...wasm.i32Const(place), wasm.END, ...wasm.leb128(bytes.length)], bytes]);
  const joined = ({ id, content }: wasm.Section): wasm.Bytes => {
    if (id === wasm.DATA) return wasm.extended(content, parts.flatMap(({ data }) => data.map(segment)));
    if (id !== wasm.CODE) return content;
    const bodies = new wasm.Reader(content).list((reader) => reader.sized());
    for (const { place, bytes } of parts.flatMap(({ code }) => code)) bodies[place] = bytes;
    return wasm.concat([wasm.leb128(bodies.length), ...bodies.flatMap((body) => [wasm.leb128(body.length), body])]);
  };
  return wasm.moduleOf(wasm.sectionsOf(module).map((section) => ({ id: section.id, content: joined(section) })));
}
