// Loads the engine, which web/build/split-engine.ts has cut into parts.
//
// In the place of each function of another part, a table of the first part has a placeholder, which loads that other part
// and then calls what has taken the place. The first part imports each placeholder under the name of the other's file.

/** From wasm-bindgen's script, which scripts/bundle puts before this one. */
declare const wasm_bindgen: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>;

type WasmFunction = (...values: unknown[]) => unknown;

const FIRST = "worker_bg.wasm";

let first: WebAssembly.Exports;

start().catch((error: unknown) => giveUp(FIRST, error));

async function start(): Promise<void> {
  // wasm-bindgen's script has no other way to be given imports of ours.
  const { instantiate } = WebAssembly;
  Object.assign(WebAssembly, {
    async instantiate(module: WebAssembly.Module, imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
      const placeholders = (file: string): object => new Proxy({}, { get: (_, slot: string) => placeholder(file, Number(slot)) });
      const instance = await instantiate(module, new Proxy(imports, { get: (known, name: string) => known[name] ?? placeholders(name) }));
      first = instance.exports;
      return instance;
    },
  });

  const response = await fetch(FIRST);
  checkStatus(response.status);
  const canStream = response.headers.get("content-type") === "application/wasm";
  const module = canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
  await wasm_bindgen({ module_or_path: await module });
}

function placeholder(file: string, slot: number): WasmFunction {
  return (...values) => {
    const tables = Object.values(first).filter((it) => it instanceof WebAssembly.Table);
    const occupants = (): unknown[] => tables.map((table): unknown => slot < table.length && table.get(slot));
    const before = occupants();
    loadPart(file);
    return (occupants().find((occupant, index) => occupant !== before[index]) as WasmFunction)(...values);
  };
}

/** A wasm call cannot wait for a promise, but a worker may block. */
function loadPart(file: string): void {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", file, false);
    request.responseType = "arraybuffer";
    request.send();
    checkStatus(request.status);
    // This replaces every placeholder of the part.
    new WebAssembly.Instance(new WebAssembly.Module(request.response as ArrayBuffer), { first });
  } catch (error) {
    giveUp(file, error);
    throw error;
  }
}

function checkStatus(status: number): void {
  if (status !== 200) throw new Error(`the server answered ${String(status)}`);
}

/** The page takes a report that is a string for a failure to load, and ends this worker. */
function giveUp(file: string, error: unknown): void {
  postMessage(`${file} did not load (${error instanceof Error ? error.message : String(error)})`);
  // A call that is under way unwinds as an error, which needs no second report.
  addEventListener("error", (event) => event.preventDefault());
}
