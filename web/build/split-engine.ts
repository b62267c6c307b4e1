// Optimises the engine, and cuts it in two: what the built-in examples and lessons run to show their steps stays in
// worker_bg.wasm, and all else goes to worker_rest.wasm. web/glue/workers/start-worker.ts joins them again.
//
// scripts/bundle runs this in the folder of a release. The cut only decides what is downloaded when: a function on the
// wrong side of it still works.

import { execFile } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";

import { profileOf } from "./profile";

const [FIRST, REST] = ["worker_bg.wasm", "worker_rest.wasm"];

/** Other releases of wasm-split name the placeholders in other ways. */
const SPLITTER = `wasm-split version ${process.env.BINARYEN_VERSION ?? ""}`;

const run = async (program: string, ...words: string[]): Promise<string> => (await promisify(execFile)(program, words)).stdout;
const rewrite = (file: string, ...passes: string[]): Promise<string> => run("wasm-opt", file, "-o", file, ...passes);

// Functions with like names have like code, which gzip finds only if they are neighbours. This also drops the names.
await rewrite(FIRST, "--duplicate-function-elimination", "--reorder-functions-by-name");

const canSplit = (await run("wasm-split", "--version").catch(() => "")).startsWith(SPLITTER);
if (canSplit) await split();
else console.warn(`Without ${SPLITTER}, the engine stays whole, and the site is over its download budget.`);

// Last, or it would inline functions that never ran into those that did.
await Promise.all((canSplit ? [FIRST, REST] : [FIRST]).map((file) => rewrite(file, "-Os", "--strip-producers")));

async function split(): Promise<void> {
  const [instrumented, profile] = ["instrumented.wasm", "engine.profile"];
  await run("wasm-split", FIRST, "--instrument", "-o", instrumented);
  writeFileSync(profile, await profileOf(instrumented));
  const namespaces = ["--import-namespace", "first", "--placeholder-namespace", "rest"];
  await run("wasm-split", FIRST, "--profile", profile, "-o1", FIRST, "-o2", REST, ...namespaces);
  rmSync(instrumented);
  rmSync(profile);
}
