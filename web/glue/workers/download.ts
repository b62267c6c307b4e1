// Fetches the parts of the engine, and joins those that have come.

import { fetchWasm } from "../wasm/fetching";
import type { Bytes } from "../wasm/format";
import { join, type Listing, type Part, readPart } from "../wasm/parts";

/** scripts/bundle fills this in. */
declare const FILES: [Listing, ...Listing[]];

export const USUAL_PARTS = FILES.flatMap(({ parts, isUsual }) => (isUsual && parts.length === 1 ? parts : []));

const fetched = new Map<Listing, Part>();
let first: Promise<Bytes> | undefined;
let latest: WebAssembly.Module | undefined;

/** The engine with all that it had, the parts in `wanted`, and any that cost no download. `progress` is told a fraction. */
export async function compileWith(wanted: number[], progress: (fraction: number) => void): Promise<WebAssembly.Module> {
  const areFree = wanted.length > 0 && (await isStored());
  const lacking = FILES.slice(1).filter((file) => !fetched.has(file) && (areFree || file.parts.some((part) => wanted.includes(part))));
  if (latest && lacking.length === 0) return latest;
  const total = lacking.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const count = (bytes: number): void => progress((done += bytes) / total);

  first ??= download(FILES[0].file, (file) => file);
  // The code in one file calls that in another, so none counts until all have come.
  const parts = await Promise.all(lacking.map(async (listing) => [listing, await download(listing.file, readPart, count)] as const));
  for (const [listing, part] of parts) fetched.set(listing, part);
  return (latest = await WebAssembly.compile(fetched.size > 0 ? join(await first, [...fetched.values()]) : await first));
}

/** Whether the service worker has this release, which it stores whole or not at all. */
async function isStored(): Promise<boolean> {
  try {
    return (await caches.match(FILES[0].file, { ignoreVary: true })) !== undefined;
  } catch {
    // Plain HTTP and sandboxed frames have no caches.
    return false;
  }
}

async function download<Content>(file: string, read: (file: Bytes) => Content, count?: (bytes: number) => void): Promise<Content> {
  try {
    return read(await fetchWasm(file, count));
  } catch (error) {
    throw new Error(`${file} did not load (${messageOf(error)})`, { cause: error });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
