// Optimises the engine, and cuts it in two: what the built-in examples and lessons run to show any of their steps
// stays in worker_bg.wasm, and all else goes to worker_rest.wasm. web/glue/workers/start-worker.ts joins them again.
//
//     node scripts/split-engine.js FOLDER
//
// The cut only decides what is downloaded when. A function on the wrong side of it still works.

import { execFile } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { runInThisContext } from "node:vm";

process.chdir(process.argv[2]);
const [FIRST, REST] = ["worker_bg.wasm", "worker_rest.wasm"];

const run = (program, ...words) => promisify(execFile)(program, words);

const optimise = (file) => run("wasm-opt", file, "-o", file, "-Os", "--strip-producers");

/** What each entry of the catalogue runs. docs/teaching.md has the form of a lesson. */
function builtInRequests() {
  const read = (file) => readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  const entries = JSON.parse(read("catalogue.json")).flatMap((shelf) => shelf.entries);
  return entries.map(({ name, pipeline }) => {
    if (pipeline !== undefined) return { source: read(`examples/${name}.mlir`), pipeline };
    const fenced = (language) => read(`lessons/${name}.md`).split(`\`\`\`${language}\n`)[1].split("```")[0];
    return { source: fenced("mlir"), pipeline: fenced("pipeline").trim() };
  });
}

/** Asks what the page needs for the panes, the reason and the timeline, at each step of `request`. */
function showEveryStep(ask, request) {
  // Every field is spelt out as the page spells it, since reading a field that is left out runs other code.
  const view = { mlir_names: false, generic: false, locations: false, all_lines: false };
  const window = { around: undefined, rows: 160 };
  const show = (selection) => {
    ask({ Panes: { selection, view, unfolded: [], window } });
    ask({ Timeline: { selection, collapsed: [], filter: "", window } });
  };
  // A worker that failed to fetch the rest is replaced, and its successor must get by without.
  ask({ Restore: { Text: request } });
  [{ Run: { Text: request } }, { Offers: request.source }, { FindSteps: [["", 0]] }].forEach(ask);
  show("Pipeline");
  const noStep = ask({ Step: [0, view] });
  for (let number = 1; !ask({ Step: [number, view] }).equals(noStep); number++) show({ Step: number });
}

/** Which functions of an instrumented engine are called, in wasm-split's form. This process plays the worker's scope. */
async function profileOf(file) {
  let report;
  globalThis.postMessage = (bytes) => (report = Buffer.from(bytes));
  const start = runInThisContext(`${readFileSync("worker.js", "utf8")}; wasm_bindgen`);
  const engine = await start({ module_or_path: readFileSync(file) });
  const ask = (question) => {
    globalThis.onmessage({ data: question });
    return report;
  };
  for (const request of builtInRequests()) showEveryStep(ask, request);

  const size = engine.__write_profile(0, 0);
  const address = engine.__wbindgen_malloc(size, 8);
  engine.__write_profile(address, size);
  return new Uint8Array(engine.memory.buffer, address, size);
}

async function split() {
  const [instrumented, profile] = ["instrumented.wasm", "engine.profile"];
  await run("wasm-split", FIRST, "--instrument", "-o", instrumented);
  writeFileSync(profile, await profileOf(instrumented));
  const names = ["--import-namespace", "first", "--placeholder-namespace", "rest"];
  await run("wasm-split", FIRST, "--profile", profile, "-o1", FIRST, "-o2", REST, ...names);
  [instrumented, profile].forEach((file) => rmSync(file));
}

// Functions with like names have like code, which gzip finds only if they are neighbours. This also drops the names.
await run("wasm-opt", FIRST, "-o", FIRST, "--duplicate-function-elimination", "--reorder-functions-by-name");

// Other releases of wasm-split name the placeholders in other ways.
const splitter = await run("wasm-split", "--version").catch(() => undefined);
const canSplit = splitter?.stdout.includes(`version ${process.env.BINARYEN_VERSION}`);
if (canSplit) await split();
else console.warn(`Without binaryen ${process.env.BINARYEN_VERSION}'s wasm-split, the engine stays whole and the site is over its budget.`);

// Last, or it would inline functions that never ran into those that did.
await Promise.all((canSplit ? [FIRST, REST] : [FIRST]).map(optimise));
