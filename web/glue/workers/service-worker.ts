// Keeps a whole release for use offline.
//
// A release's files never change, so they come from the cache. Only index.html says which release is the newest, so it
// comes from the network whenever there is one.

declare const self: ServiceWorkerGlobalScope;
/** The release's folder, and its files with spaces between. scripts/bundle fills them in. */
declare const RELEASE: string;
declare const FILES: string;

/** Other copies of the site may share this origin, and so its caches. */
const home = self.registration.scope;
const folder = `${home}${RELEASE}/`;

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === home || address === `${home}index.html`) {
    event.respondWith(newestPage(event.request));
  } else if (address.startsWith(`${home}release-`)) {
    event.respondWith(releaseFile(event.request));
  }
});

/** `addAll` keeps all or nothing, so a download that breaks off leaves the last release in charge. */
async function keepRelease(): Promise<void> {
  const cache = await caches.open(folder);
  await cache.addAll([new Request(home, { cache: "reload" }), ...FILES.split(" ").map((file) => folder + file)]);
  await self.skipWaiting();
}

/** The release before this one stays, because a tab that is still open on it may need to restart its engine. */
async function takeOver(): Promise<void> {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(`${home}release-`) && name !== folder);
  await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function newestPage(request: Request): Promise<Response> {
  try {
    return await fetch(new Request(request, { cache: "no-cache" }));
  } catch {
    return (await caches.match(home, { cacheName: folder, ignoreVary: true })) ?? Response.error();
  }
}

async function releaseFile(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}
