// Runs wasm-opt on a module, and puts its functions in an order that compresses well.

import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";

import * as wasm from "../glue/wasm/format";
import { orderByLikeness } from "./likeness";
import { importedFunctions } from "./relocations";

const FUNCTION_NAMES = 1;

/** A function that a module defines. */
export interface Definition {
  /** Empty if it has none. */
  name: string;
  body: wasm.Bytes;
}

export interface Plan {
  /** The functions of one group become neighbours, and the groups follow one another by their numbers. */
  groupOf: (name: string) => number;
  /** Whether the function must not be inlined. */
  staysApart: (name: string) => boolean;
  skippedPasses: string[];
}

/** Gives the new module without its custom sections, and the functions that are left in it. */
export async function optimize(file: string, plan: Plan): Promise<{ sections: wasm.Section[]; functions: Definition[] }> {
  const module = readFileSync(file);
  const [sections, imported] = [wasm.sectionsOf(module), importedFunctions(module)];
  const functions = definitionsIn(sections, imported).map((definition, index) => ({ ...definition, index: imported + index }));
  const groups = [...new Set(functions.map(({ name }) => plan.groupOf(name)))].sort((one, other) => one - other);
  const ordered = groups.flatMap((group) => {
    const members = functions.filter(({ name }) => plan.groupOf(name) === group);
    return orderByLikeness(members.map(({ body }) => body)).flatMap((place) => members[place] ?? []);
  });

  // wasm-opt can sort and choose functions only by name, so each is named after the place that it is to have.
  const renamed = ordered.map(({ name, index }, place) => {
    return { name, index, label: `f${String(place).padStart(7, "0")}${plan.staysApart(name) ? "-apart" : ""}` };
  });
  const entries = renamed.toSorted((one, other) => one.index - other.index).map(({ index, label }) => wasm.concat([wasm.leb128(index), wasm.text(label)]));
  const names = wasm.customSection("name", wasm.concat([[FUNCTION_NAMES], wasm.sized(wasm.list(entries))]));
  const features = wasm.customSection("target_features", wasm.readerOf(sections, "target_features").rest());
  writeFileSync(file, wasm.moduleOf([...withoutCustom(sections), names, features]));
  const passes = ["--no-inline=*-apart", "-Os", "--reorder-functions-by-name", ...plan.skippedPasses.map((pass) => `--skip-pass=${pass}`)];
  await promisify(execFile)("wasm-opt", [file, "-o", file, "--debuginfo", ...passes]);

  const optimized = readFileSync(file);
  const nameOf = new Map(renamed.map(({ label, name }) => [label, name]));
  const left = definitionsIn(wasm.sectionsOf(optimized), importedFunctions(optimized));
  return {
    sections: withoutCustom(wasm.sectionsOf(optimized)),
    functions: left.map(({ name, body }) => ({ name: nameOf.get(name) ?? "", body })),
  };
}

function withoutCustom(sections: wasm.Section[]): wasm.Section[] {
  return sections.filter(({ id }) => id !== wasm.CUSTOM);
}

function definitionsIn(sections: wasm.Section[], imported: number): Definition[] {
  const reader = wasm.readerOf(sections, "name");
  while (reader.byte() !== FUNCTION_NAMES) reader.sized();
  const names = new Map(new wasm.Reader(reader.sized()).list((entry) => [entry.number(), entry.text()] as const));
  const bodies = wasm.readerOf(sections, wasm.CODE).list((code) => code.sized());
  return bodies.map((body, index) => ({ name: names.get(imported + index) ?? "", body }));
}
