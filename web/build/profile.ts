// Finds the functions of the engine that each built-in example and lesson runs to show its steps.

import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

/** As `playground::Request`. */
interface Request {
  source: string;
  pipeline: string;
}

/** A request, and the titles of the steps that have a note. */
interface Example {
  request: Request;
  noted: string[];
}

/** As `Shelf` in web/src/state/catalogue.rs. */
interface Shelf {
  entries: { name: string; pipeline?: string }[];
}

/** What wasm-bindgen and wasm-split make the engine export. */
interface Engine {
  memory: WebAssembly.Memory;
  __wbindgen_malloc(size: number, alignment: number): number;
  /** Gives the size of the profile, and writes it if there is room. */
  __write_profile(address: number, room: number): number;
}

/** Takes a `Message` of web/src/question.rs. */
type Ask = (question: object) => Buffer;

/** A profile begins with the hash of its module. Then it says when each function first ran, or 0 if it never did. */
const HASH_BYTES = 8;

/** For each example, and each function that an instrumented engine defines, whether the one runs the other. */
export async function functionsRun(file: string): Promise<boolean[][]> {
  const module = await WebAssembly.compile(readFileSync(file));
  const ran = [];
  for (const example of builtInExamples()) ran.push(await functionsRunBy(example, module));
  return ran;
}

/** Each example gets a new engine, since some code runs only on first use. This process plays the worker's scope. */
async function functionsRunBy(example: Example, module: WebAssembly.Module): Promise<boolean[]> {
  let report = Buffer.alloc(0);
  const scope = Object.assign(globalThis, { postMessage: (bytes: Uint8Array) => (report = Buffer.from(bytes)) });
  const script = `{ ${readFileSync("worker.js", "utf8")}; wasm_bindgen }`;
  const start = runInThisContext(script) as (options: { module_or_path: WebAssembly.Module }) => Promise<Engine>;
  const engine = await start({ module_or_path: module });
  const ask: Ask = (question) => {
    scope.onmessage?.call(scope.self, new MessageEvent("message", { data: question }));
    return report;
  };
  showEveryStep(ask, example);

  const size = engine.__write_profile(0, 0);
  const address = engine.__wbindgen_malloc(size, 8);
  engine.__write_profile(address, size);
  return Array.from(new Uint32Array(engine.memory.buffer, address + HASH_BYTES, (size - HASH_BYTES) / 4), (time) => time > 0);
}

/** docs/teaching.md has the form of a lesson. */
function builtInExamples(): Example[] {
  const read = (file: string): string => readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  const entries = (JSON.parse(read("catalogue.json")) as Shelf[]).flatMap((shelf) => shelf.entries);
  return entries.map(({ name, pipeline }) => {
    if (pipeline !== undefined) return { request: { source: read(`examples/${name}.mlir`), pipeline }, noted: [] };
    const fenced = (language: string): string => read(`lessons/${name}.md`).split("```" + language + "\n")[1]?.split("```")[0] ?? "";
    const noted = read(`lessons/${name}.md`).match(/(?<=^## )[^(\n]*/gm) ?? [];
    return { request: { source: fenced("mlir"), pipeline: fenced("pipeline").trim() }, noted };
  });
}

/** Asks what the page needs for the panes, the reason and the timeline. */
function showEveryStep(ask: Ask, { request, noted }: Example): void {
  // Every field is spelt out as the page spells it, since reading a field that is left out runs other code.
  const view = { mlir_names: false, generic: false, locations: false, all_lines: false };
  const window = { around: undefined, rows: 160 };
  const show = (selection: unknown): void => {
    for (const one_column of [false, true]) ask({ Panes: { selection, view, unfolded: [], one_column, target: "Main", window } });
    ask({ Timeline: { selection, collapsed: [], filter: "", window } });
  };
  // A worker that failed to fetch the rest is replaced, and its successor must get by without.
  ask({ Restore: { Text: request } });
  ask({ Run: { Text: request } });
  ask({ Offers: request.source });
  // The page asks about each note as the lesson has it, and again once the note remembers its line.
  const notes = noted.map((title) => ({ title: title.trim(), occurrence: 0, text: "" }));
  const remembered = { function: /@(\w+)/.exec(request.source)?.[1] ?? "", line: "%line" };
  ask({ PlaceNotes: [...notes, ...notes.map((note) => ({ ...note, ...remembered }))] });
  show("Pipeline");
  const noStep = ask({ Step: [0, view] });
  for (let number = 1; !ask({ Step: [number, view] }).equals(noStep); number++) show({ Step: number });
}
