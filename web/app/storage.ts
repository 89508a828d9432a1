// Text kept in the browser, which other tabs may change. What cannot be stored is held in memory, so that work
// continues where storage is forbidden.

const DATABASE = "hustings";
const FORMAT_VERSION = 1;
const STORE = "text";

const unstoredTexts = new Map<string, string | undefined>();
let database: Promise<IDBDatabase> | undefined;

function waitForRequest<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onerror = () => reject(request.error ?? new Error("Storage failed."));
    if (!request.transaction) request.onsuccess = () => resolve(request.result);
    else request.transaction.oncomplete = () => resolve(request.result);
    request.transaction?.addEventListener("abort", () => reject(new Error("Storage is full.")));
  });
}

async function openObjectStore(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open(DATABASE, FORMAT_VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = waitForRequest(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

export async function loadText(key: string): Promise<string | undefined> {
  if (unstoredTexts.has(key)) return unstoredTexts.get(key);
  try {
    return (await waitForRequest((await openObjectStore("readonly")).get(key))) as string | undefined;
  } catch {
    return undefined;
  }
}

/**
 * Replaces the text of `key` by `update(text)` in one transaction, so that no other tab's write is lost.
 * Undefined removes the key. Throws if the new text will not outlast the page.
 */
export async function updateText(
  key: string,
  update: (text: string | undefined) => string | undefined,
): Promise<void> {
  let updated: { text: string | undefined } | undefined;
  try {
    const texts = await openObjectStore("readwrite");
    const request = texts.get(key);
    request.onsuccess = () => {
      updated = {
        text: update(
          unstoredTexts.has(key) ? unstoredTexts.get(key) : (request.result as string | undefined),
        ),
      };
      if (updated.text === undefined) texts.delete(key);
      else texts.put(updated.text, key);
    };
    await waitForRequest(request);
    unstoredTexts.delete(key);
  } catch (error) {
    unstoredTexts.set(key, updated ? updated.text : update(unstoredTexts.get(key)));
    const isNewer = error instanceof DOMException && error.name === "VersionError";
    const cause = isNewer
      ? "A newer version of Hustings has stored work here"
      : "This browser would not store your work";
    throw new Error(`${cause}, so it will last only until the page is closed.`, { cause: error });
  }
}

export function storeText(key: string, text: string | undefined): Promise<void> {
  return updateText(key, () => text);
}
