// Optimises the engine, and cuts it up. What most of the built-in examples and lessons run to show their steps stays in
// worker_bg.wasm, what only some of them run goes to a few numbered parts, and all else goes to worker_rest.wasm.
// web/glue/workers/start-worker.ts joins them again.
//
// The cuts only decide what is downloaded when: a function in the wrong part still works.

import { readFileSync, rmSync } from "node:fs";

import { partsOf } from "./parts";
import { functionsRun } from "./profile";
import { rewrite, run } from "./tools";
import { functionBodies } from "./wasm-format";

const FIRST = "worker_bg.wasm";
export const REST = "worker_rest.wasm";

/** Counting the first, and not the rest. More parts would spare an example few bytes, and each costs a round trip when it is needed. */
const PARTS = 10;

/** Other releases of wasm-split name the placeholders in other ways. */
const SPLITTER = `wasm-split version ${process.env.BINARYEN_VERSION ?? ""}`;

/** Gives the names of the engine's files. */
export async function splitEngine(): Promise<string[]> {
  // Functions with like names have like code, which gzip finds only if they are neighbours.
  await rewrite(FIRST, "--duplicate-function-elimination", "--reorder-functions-by-name");

  const canSplit = (await run("wasm-split", "--version").catch(() => "")).startsWith(SPLITTER);
  if (!canSplit) console.warn(`Without ${SPLITTER}, the engine stays whole, and the site is over its download budget.`);
  const files = [FIRST, ...(canSplit ? await split() : [])];

  // Last, or it would inline functions that never ran into those that did.
  await Promise.all(files.map((file) => rewrite(file, "-Os", "--strip-producers")));
  return files;
}

/** Gives the names of the new files. */
async function split(): Promise<string[]> {
  const instrumented = "instrumented.wasm";
  await run("wasm-split", FIRST, "--instrument", "-o", instrumented);
  const ran = await functionsRun(instrumented);
  rmSync(instrumented);

  const sizes = functionBodies(readFileSync(FIRST)).map((body) => body.length);
  const unused = [...sizes.keys()].filter((index) => !ran.some((functions) => functions[index]));
  const numbered = partsOf(ran, sizes, PARTS).map(({ functions }, number) => ({ file: `worker_${String(number)}.wasm`, functions }));
  const parts = [{ file: REST, functions: unused }, ...numbered.slice(1)];
  // Without names, a function is known by its place among those that are still in the first part.
  let left = [...sizes.keys()];
  for (const { file, functions } of parts) {
    const moved = new Set(functions);
    const places = left.flatMap((index, place) => (moved.has(index) ? [place] : []));
    const namespaces = ["--import-namespace", "first", "--placeholder-namespace", file];
    await run("wasm-split", FIRST, "--split-funcs", places.join(), "-o1", FIRST, "-o2", file, ...namespaces);
    left = left.filter((index) => !moved.has(index));
  }
  return parts.map(({ file }) => file);
}
