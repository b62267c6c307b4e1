// Runs the engine, which web/build has cut into parts, and of which only the first is here at the start.
//
// A function that is not here yet traps, and says which part has it. The question is then deferred: the page asks it again
// once that part has come, and may ask others meanwhile. A trap spoils the instance, so the next question gets a new one,
// which first runs the job that the session was made from.

import { compileWith, EVERY_PART, messageOf } from "./download";
import { MISSING } from "../wasm/parts";

/** A `Message` of web/src/question.rs. */
interface Question {
  Run?: unknown;
  Restore?: unknown;
}

/** What wasm-bindgen's script makes of web/src/bin/worker.rs. Each copy of it serves one instance. */
interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<Partial<Record<typeof MISSING, WebAssembly.Global<"i32">>>>;
  answer(question: Question): boolean;
  restore(job: unknown): void;
}

/** scripts/bundle defines this. */
declare function newBindings(): Bindings;

/** As `interpret` in web/src/browser/worker.rs reads it. The engine's own reports are bytes. */
type Notice = ["ready"] | ["deferred"] | ["downloading", number] | ["downloaded"] | ["failed", string];

/** A job that takes longer than this, in milliseconds, is not worth running again for each part. */
const SLOW_JOB = 1000;

let module: WebAssembly.Module;
let instance: { module: WebAssembly.Module; bindings: Bindings; missingPart: () => number; hasSession: boolean } | undefined;
let session: { job: unknown; isSlow: boolean } | undefined;
/** The last download, which the next waits for. */
let downloads = Promise.resolve();

const tell = (...notice: Notice): void => postMessage(notice);

compileWith([], () => undefined).then(
  (first) => {
    module = first;
    // The page takes an error of the worker for a crash, and would not hear of a promise that fails.
    onmessage = ({ data }: MessageEvent<Question>) => void answer(data).catch(reportError);
    tell("ready");
  },
  (error: unknown) => tell("failed", messageOf(error)),
);

/** The page asks one question at a time. */
async function answer(question: Question): Promise<void> {
  if (instance?.module !== module) instance = await instantiate(module);
  const { bindings, missingPart } = instance;
  try {
    const job = question.Run ?? question.Restore;
    if (job === undefined && session && !instance.hasSession) {
      bindings.restore(session.job);
      instance.hasSession = true;
    }
    const start = performance.now();
    if (bindings.answer(question)) {
      session = { job, isSlow: performance.now() - start > SLOW_JOB };
      instance.hasSession = true;
    }
  } catch (error) {
    if (missingPart() === 0) throw error;
    instance = undefined;
    defer(session?.isSlow ? EVERY_PART : [missingPart()]);
  }
}

async function instantiate(module: WebAssembly.Module): Promise<NonNullable<typeof instance>> {
  const bindings = newBindings();
  const exports = await bindings({ module_or_path: module });
  return { module, bindings, missingPart: () => exports[MISSING]?.value ?? 0, hasSession: false };
}

function defer(parts: number[]): void {
  tell("deferred");
  downloads = downloads.then(async () => {
    try {
      module = await compileWith(parts, (fraction) => tell("downloading", fraction));
      tell("downloaded");
    } catch (error) {
      tell("failed", messageOf(error));
    }
  });
}
