// Finds the functions of the engine that the built-in examples and lessons run to show their steps.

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

/** The profile of an instrumented engine, in wasm-split's form. This process plays the worker's scope. */
export async function profileOf(file: string): Promise<Uint8Array> {
  let report = Buffer.alloc(0);
  const scope = Object.assign(globalThis, { postMessage: (bytes: Uint8Array) => (report = Buffer.from(bytes)) });
  const script = `${readFileSync("worker.js", "utf8")}; wasm_bindgen`;
  const start = runInThisContext(script) as (options: { module_or_path: Buffer }) => Promise<Engine>;
  const engine = await start({ module_or_path: readFileSync(file) });
  const ask: Ask = (question) => {
    scope.onmessage?.call(scope.self, new MessageEvent("message", { data: question }));
    return report;
  };
  for (const example of builtInExamples()) showEveryStep(ask, example);

  const size = engine.__write_profile(0, 0);
  const address = engine.__wbindgen_malloc(size, 8);
  engine.__write_profile(address, size);
  return new Uint8Array(engine.memory.buffer, address, size);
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
