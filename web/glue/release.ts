// How index.html names its release, for the start-up script and the service worker.

/** The name of the release's folder, if `html` is an index.html of Backview. */
export function releaseNamedIn(html: string): string | undefined {
  return /data-release="(release-\d+)"/.exec(html)?.[1];
}
