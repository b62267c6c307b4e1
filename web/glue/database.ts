// IndexedDB, as a store of large texts and files that last for as long as some tab claims them.
// `Task` in web/document/src/host.rs says what each function does. Their transactions start in the order of the calls.

const BASES = "bases";
const CLAIMS = "claims";
const WEEK = 7 * 24 * 3600 * 1000;

interface Claim {
  claimant: string;
  time: number;
  keys: IDBValidKey[];
}

let connection: Promise<IDBDatabase> | undefined;

export function readBase(key: string): Promise<unknown> {
  return transact("readonly", (bases) => result<unknown>(bases.get(key)));
}

/** Gives `stored`, `full` or `forbidden`. */
export function writeBase(key: string, content: string | File): Promise<string> {
  return transact("readwrite", (bases) => result(bases.put(content, key))).then(
    () => "stored",
    (error: unknown) => (error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "forbidden"),
  );
}

/** Gives those of `keys` under which nothing is stored. */
export function claimBases(claimant: string, keys: string[]): Promise<string[]> {
  return transact("readwrite", async (bases, claims) => {
    const time = Date.now();
    if (keys.length > 0) claims.put({ claimant, time, keys } satisfies Claim);
    else claims.delete(claimant);
    const claimed = new Set<IDBValidKey>();
    for (const claim of await result(claims.getAll() as IDBRequest<Claim[]>)) {
      if (time - claim.time > WEEK) claims.delete(claim.claimant);
      else for (const key of claim.keys) claimed.add(key);
    }
    const stored = await result(bases.getAllKeys());
    for (const key of stored) if (!claimed.has(key)) bases.delete(key);
    return keys.filter((key) => !stored.includes(key));
  });
}

let hasAskedToPersist = false;

/** Firefox puts the question to the user, so it is asked once a visit. Plain HTTP has no `navigator.storage`. */
export function askToPersist(): void {
  if (!hasAskedToPersist && "storage" in navigator) navigator.storage.persist().catch(() => false);
  hasAskedToPersist = true;
}

export async function isPersistent(): Promise<boolean> {
  return "storage" in navigator && navigator.storage.persisted();
}

/** Gives what `work` gives, once the transaction has been committed. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (bases: IDBObjectStore, claims: IDBObjectStore) => Promise<T>,
): Promise<T> {
  const transaction = (await (connection ??= connect())).transaction([BASES, CLAIMS], mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("the transaction was aborted"));
  });
  const [answer] = await Promise.all([work(transaction.objectStore(BASES), transaction.objectStore(CLAIMS)), committed]);
  return answer;
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("backview");
  request.onupgradeneeded = () => {
    request.result.createObjectStore(BASES);
    request.result.createObjectStore(CLAIMS, { keyPath: "claimant" });
  };
  const database = await result(request);
  // The browser closes the connection when the site's data is cleared, and a later release may need it closed.
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the request failed"));
  });
}
