// Stores a whole release for use offline.
//
// A release's files never change, so they come from the cache. Only index.html says which release is the newest, so it
// comes from the network whenever the network gives a working one in time.

import { releaseNamedIn } from "../release";

declare const self: ServiceWorkerGlobalScope;
/** The release's folder, its files with spaces between, and its index.html. scripts/bundle fills them in. */
declare const RELEASE: string;
declare const FILES: string;
declare const PAGE: string;

/** How long the network has before the stored page is shown, in milliseconds. */
const PATIENCE = 3000;

/** Other copies of the site may share this origin, and so its caches. */
const home = self.registration.scope;
const folder = `${home}${RELEASE}/`;

self.addEventListener("install", (event) => event.waitUntil(storeRelease()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === home || address === `${home}index.html`) {
    event.respondWith(page(event.request));
  } else if (address.startsWith(`${home}release-`) || address === `${home}start.js`) {
    event.respondWith(releaseFile(event.request));
  }
});

/** `addAll` stores all or nothing, so a download that breaks off leaves an empty cache and the last release in charge. */
async function storeRelease(): Promise<void> {
  const cache = await caches.open(folder);
  await cache.addAll([`${home}start.js?${RELEASE}`, ...FILES.split(" ").map((file) => folder + file)]);
  await self.skipWaiting();
}

/** The last whole release before this one stays, because a tab that is still open on it may need to restart its engine. */
async function takeOver(): Promise<void> {
  const names = (await caches.keys()).filter((name) => name.startsWith(`${home}release-`));
  const earlier = names.slice(0, names.indexOf(folder));
  const areWhole = await Promise.all(earlier.map(async (name) => (await (await caches.open(name)).keys()).length > 0));
  const previous = earlier[areWhole.lastIndexOf(true)];
  await Promise.all(earlier.filter((name) => name !== previous).map((name) => caches.delete(name)));
  // Firefox holds requests back until activation ends, and an engine that is busy with a long check does not answer the claim.
  void self.clients.claim();
}

async function page(request: Request): Promise<Response> {
  const timeout = new Promise<undefined>((expire) => setTimeout(expire, PATIENCE));
  const published = await Promise.race([workingPage(request).catch(() => undefined), timeout]);
  return published ?? new Response(PAGE, { headers: { "content-type": "text/html; charset=utf-8" } });
}

/** The server's index.html, unless the server fails or lacks the release that the page names. */
async function workingPage(request: Request): Promise<Response | undefined> {
  const response = await fetch(new Request(request, { cache: "no-cache" }));
  // The browser itself must follow a redirect, and ask for a password.
  if (response.type === "opaqueredirect" || response.status === 401) return response;
  if (!response.ok) return undefined;
  const release = releaseNamedIn(await response.clone().text());
  if (release === undefined || release === RELEASE) return response;
  return (await fetch(`${home}${release}/page.js`, { method: "HEAD" })).ok ? response : undefined;
}

async function releaseFile(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}
