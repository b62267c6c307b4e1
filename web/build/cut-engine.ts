// Cuts the engine into the parts that parts.ts names. web/glue/workers/download.ts joins them again.
//
// The first part is a whole module, in which each function of another part is a stub, and the data of other parts is zeros.
// A function that runs without its data would go wrong in silence. So a part has all the data that its functions refer to,
// and wasm-opt may move no code across a cut.

import { readFileSync, rmSync } from "node:fs";

import * as wasm from "../glue/wasm/format";
import { join, type Listing, MISSING, type Piece, writePart } from "../glue/wasm/parts";
import { writeCompressed } from "./compress";
import { optimize } from "./optimize";
import { RULES } from "./parts";
import { type Item, itemsOf, segmentsOf } from "./relocations";
import { cutsAmong, type Share, sharesOf } from "./shares";

const FIRST = "worker_bg.wasm";

/** The first turns an address into a call, and the others give a function's callers the code of another. */
const PASSES_THAT_CROSS_CUTS = ["directize", "duplicate-function-elimination", "merge-similar-functions"];

const [I32, MUTABLE, GLOBAL, GLOBAL_SET, UNREACHABLE] = [0x7f, 1, 3, 0x24, 0];

/** `linked` is the engine as the linker left it, before wasm-bindgen made the first part's file of it. */
export async function cutEngine(linked: string): Promise<Listing[]> {
  const original = readFileSync(linked);
  const { items, exported } = itemsOf(original);
  const cuts = cutsAmong(items);
  const shares = sharesOf(exported, cuts);

  // What wasm-bindgen adds is not among the items, and goes to the first part.
  const byName = new Map(items.flatMap((item) => item.names.map((name) => [name, item] as const)));
  const has = (share: Share, name: string): boolean => (byName.has(name) ? share.items.has(byName.get(name) as Item) : share === shares[0]);
  const cutAt = (name: string): ReturnType<typeof cuts.get> => cuts.get(byName.get(name) as Item);
  const { sections, functions } = await optimize(FIRST, {
    groupOf: (name) => shares.findIndex((share) => has(share, name)),
    staysApart: (name) => cutAt(name)?.isDoor === true,
    skippedPasses: PASSES_THAT_CROSS_CUTS,
  });
  rmSync(FIRST);

  const skeleton = skeletonOf(sections, functions.map(({ name }) => cutAt(name)?.part ?? 0));
  const segments = segmentsOf(wasm.sectionsOf(original));
  return shares.map((share) => {
    const code = functions.flatMap(({ name, body }, place) => (has(share, name) ? [{ place, bytes: body }] : []));
    const content = { code, data: segments.flatMap(({ address, bytes }) => dataOf(share, address, bytes)) };
    const file = `worker_${share.name}.wasm.xz`;
    const size = writeCompressed(file, share === shares[0] ? join(skeleton, [content]) : writePart(content));
    return { file, size, parts: share.parts, isUsual: share.parts.some((part) => !RULES[part - 1]?.isOnDemand) };
  });
}

/** The module without code or data. Each function says which of `parts` begins at it, and no other can be called. */
function skeletonOf(sections: wasm.Section[], parts: number[]): wasm.Bytes {
  const global = wasm.leb128(wasm.readerOf(sections, wasm.GLOBALS).number());
  const stub = (part: number): number[] => [0, ...(part > 0 ? [...wasm.i32Const(part), GLOBAL_SET, ...global] : []), UNREACHABLE, wasm.END];
  const changes: Partial<Record<number, (content: wasm.Bytes) => wasm.Bytes>> = {
    [wasm.GLOBALS]: (content) => wasm.extended(content, [[I32, MUTABLE, ...wasm.i32Const(0), wasm.END]]),
    [wasm.EXPORTS]: (content) => wasm.extended(content, [[...wasm.text(MISSING), GLOBAL, ...global]]),
    [wasm.CODE]: () => wasm.list(parts.map((part) => wasm.sized(stub(part)))),
    [wasm.DATA]: () => wasm.list([]),
  };
  const kept = sections.filter(({ id }) => id !== wasm.DATA_COUNT);
  return wasm.moduleOf(kept.map(({ id, content }) => ({ id, content: changes[id]?.(content) ?? content })));
}

/** What a share has of the segment at `base`. Neighbours become one piece, across the padding between them. */
function dataOf({ items }: Share, base: number, segment: wasm.Bytes): Piece[] {
  const padding = 8;
  const ranges = [...items].flatMap(({ address = -1, size }) => {
    return base <= address && address < base + segment.length ? [{ start: address - base, end: address - base + size }] : [];
  });
  const runs: typeof ranges = [];
  for (const range of ranges.sort((one, other) => one.start - other.start)) {
    const last = runs.at(-1);
    if (last && range.start < last.end + padding) last.end = Math.max(last.end, range.end);
    else runs.push(range);
  }
  return runs.map(({ start, end }) => ({ place: base + start, bytes: segment.subarray(start, end) }));
}
