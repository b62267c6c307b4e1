// The page's side of the service worker.

/** Has the service worker store this release, and tells whether the page now opens without a network. */
export async function keepForOffline(): Promise<boolean> {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    // Offline this fails, and the worker that is there stays.
    await registration.update().catch(() => undefined);
    const newest = registration.installing ?? registration.waiting ?? registration.active;
    // An earlier worker serves the stored site until it has been idle, which can take Chromium half a minute to notice.
    const settled = ["activated", "redundant", ...(registration.active && registration.active !== newest ? ["installed", "activating"] : [])];
    while (newest && !settled.includes(newest.state)) {
      await new Promise((changed) => newest.addEventListener("statechange", changed, { once: true }));
    }
    return registration.active !== null && (await caches.match(import.meta.url, { ignoreVary: true })) !== undefined;
  } catch (error) {
    // Private windows, sandboxed frames and plain HTTP have no service workers. The page still works online.
    console.info("Backview will not be available offline:", error);
    return false;
  }
}
