// Runs binaryen's programs.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

export async function run(program: string, ...words: string[]): Promise<string> {
  return (await promisify(execFile)(program, words)).stdout;
}

/** Runs passes of wasm-opt on a file, in place. This also drops the names of its functions. */
export async function rewrite(file: string, ...passes: string[]): Promise<void> {
  await run("wasm-opt", file, "-o", file, ...passes);
}
