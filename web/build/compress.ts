// Writes the files that web/glue/wasm/fetching.ts reads.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import type { Bytes } from "../glue/wasm/format";
import { pack } from "../glue/wasm/packing";

/** The reader allocates the whole dictionary, and no file is longer than this one. Wasm has no alignment for `pb` to use. */
const XZ_OPTIONS = ["--threads=1", "--check=crc32", "--lzma2=preset=9e,dict=2MiB,pb=0"];

/** Gives the length of the file. */
export function writeCompressed(file: string, module: Bytes): number {
  const bytes = execFileSync("xz", XZ_OPTIONS, { input: pack(module), maxBuffer: Infinity });
  writeFileSync(file, bytes);
  return bytes.length;
}
