// Runs the engine, which web/build has cut into parts, and of which only the first is here at the start.
//
// A function that is not here yet traps, and says which part has it. The question is then deferred: the page asks it again
// once that part has come, and may ask others meanwhile. A trap spoils the instance, so the next question gets a new one,
// which first runs the job that the session was made from.

import { compileWith, messageOf, USUAL_PARTS } from "./download";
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
/** Whether the page's first step waits for this worker. Later, one download of the usual parts is quicker than many small ones. */
let isThrifty = true;
/** The parts that deferred questions wait for. */
const awaited = new Set<number>();

const tell = (...notice: Notice): void => postMessage(notice);

compileWith([], () => undefined).then(
  (first) => {
    module = first;
    // The page takes an error of the worker for a crash, and would not hear of a promise that fails.
    onmessage = ({ data }: MessageEvent<Question | "end thrift">) => {
      if (data === "end thrift") isThrifty = false;
      else answer(data).catch(reportError);
    };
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
    void defer([missingPart(), ...(isThrifty && !session?.isSlow ? [] : USUAL_PARTS)]);
  }
}

async function instantiate(module: WebAssembly.Module): Promise<NonNullable<typeof instance>> {
  const bindings = newBindings();
  const exports = await bindings({ module_or_path: module });
  return { module, bindings, missingPart: () => exports[MISSING]?.value ?? 0, hasSession: false };
}

/** The page asks its deferred questions again when it hears of a download, so it hears only when all of them can go on. */
async function defer(parts: number[]): Promise<void> {
  tell("deferred");
  const isUnderWay = awaited.size > 0;
  for (const part of parts) awaited.add(part);
  if (isUnderWay) return;
  try {
    for (let done = 0; done < awaited.size; ) {
      done = awaited.size;
      module = await compileWith([...awaited], (fraction) => tell("downloading", fraction));
    }
    tell("downloaded");
  } catch (error) {
    tell("failed", messageOf(error));
  }
  awaited.clear();
}
