// A plain file server on loopback, which serves a folder from a sub-path.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const DIST = join(ROOT, "dist");

const SUB_PATH = "/some/sub-path/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Setting `folder` on the result publishes another release, and `served` lists the files that were sent, and when.
 * `fault(path, response, query)` may be set to deal with a request in the server's stead, which it says by a true result.
 */
export async function serve(folder = DIST) {
  const site = { folder, served: [] };
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, "http://127.0.0.1");
    if (site.fault?.(pathname.slice(SUB_PATH.length), response, search)) return;
    const file = join(site.folder, pathname.slice(SUB_PATH.length) || "index.html");
    const body = pathname.startsWith(SUB_PATH) && (await readFile(file).catch(() => null));
    if (!body) return response.writeHead(404).end();
    site.served.push({ file, time: Date.now() });
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  site.close = () => {
    server.close();
    server.closeAllConnections();
  };
  return site;
}
