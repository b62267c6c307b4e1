// Reads a `.wasm.xz` file of a release as it arrives. Most servers offer only gzip, which leaves a fifth more to download.

import { XzReadableStream } from "xz-decompress";

import type { Bytes } from "./format";
import { unpack } from "./packing";

/** A development build has plain `.wasm` files. `count` is told the length of each piece that comes. */
export async function fetchWasm(address: string, count?: (bytes: number) => void): Promise<Bytes> {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`the server answered ${String(response.status)}`);
  const counter = new TransformStream<Bytes, Bytes>({
    transform(chunk, stream): void {
      count?.(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const body = response.body.pipeThrough(counter);
  if (!address.endsWith(".xz")) return bytesOf(body);
  try {
    return unpack(await bytesOf(new XzReadableStream(body)));
  } catch (cause) {
    throw new Error("the download is cut off or damaged", { cause });
  }
}

async function bytesOf(stream: ReadableStream<Uint8Array>): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
