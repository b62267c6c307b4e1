// Makes the wasm of a release quick to download. scripts/bundle runs this in the folder of that release.

import { readFileSync, writeFileSync } from "node:fs";

import { orderByLikeness } from "./likeness";
import { REST, splitEngine } from "./split-engine";
import { rewrite } from "./tools";
import { functionBodies, withFunctionNames } from "./wasm-format";

const engine = await splitEngine();
for (const file of ["page_bg.wasm", ...engine.filter((file) => file !== REST)]) await reorder(file);

/** wasm-opt can sort functions only by name, so each is named after the place that it is to have. */
async function reorder(file: string): Promise<void> {
  const module = readFileSync(file);
  const imported = WebAssembly.Module.imports(await WebAssembly.compile(module)).filter(({ kind }) => kind === "function");
  const order = [...imported.keys(), ...orderByLikeness(functionBodies(module)).map((index) => imported.length + index)];
  const names: string[] = [];
  for (const [place, index] of order.entries()) names[index] = String(place).padStart(7, "0");
  writeFileSync(file, withFunctionNames(module, names));
  await rewrite(file, "--reorder-functions-by-name");
}
