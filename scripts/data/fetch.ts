import { hash } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { DownloadError, makeDownloader, type DownloadOptions } from "./download.ts";
import { ROOT, type SourceLock, type PinnedSource } from "./source-lock.ts";

export interface FetchOptions extends DownloadOptions {
  cache: string;
  mirror: string;
  /** Base URL that serves REPOSITORY/COMMIT/PATH; "off" disables downloads. */
  upstream: string;
}

export function getDefaultFetchOptions(): FetchOptions {
  return {
    cache: join(ROOT, "build/sources"),
    mirror: resolve(ROOT, process.env.HUSTINGS_MIRROR ?? "../shared/data"),
    upstream: process.env.HUSTINGS_UPSTREAM ?? "https://raw.githubusercontent.com",
    responseTimeoutMs: 5000,
    retryDelayMs: 1000,
    maxBackoffMs: 90_000,
    log: console.error,
  };
}

export class MissingSourceError extends Error {}

export function computeSha256(bytes: Uint8Array | string): string {
  return hash("sha256", bytes);
}

async function readIfHashMatches(path: string, pin: PinnedSource): Promise<Buffer | undefined> {
  const bytes = await readFile(path).catch(() => undefined);
  return bytes && computeSha256(bytes) === pin.sha256 ? bytes : undefined;
}

async function loadSource(
  name: string,
  pin: PinnedSource,
  options: FetchOptions,
  download: (url: string) => Promise<Buffer>,
): Promise<Buffer> {
  const cached = join(options.cache, pin.sha256);
  const local =
    (await readIfHashMatches(cached, pin)) ?? (await readIfHashMatches(join(options.mirror, name), pin));
  if (local) return local;

  const makeError = (reason: string) => new MissingSourceError(`${name} is not in the mirror, and ${reason}`);
  if (!pin.same_as_upstream) throw makeError("has no upstream copy");
  if (options.upstream === "off") throw makeError("downloads are off");
  const path = pin.path.split("/").map(encodeURIComponent).join("/");
  const bytes = await download(`${options.upstream}/${pin.repository}/${pin.commit}/${path}`).catch(
    (error: unknown) => {
      throw error instanceof DownloadError ? makeError(error.message) : error;
    },
  );
  if (computeSha256(bytes) !== pin.sha256) throw makeError("its download has another hash than the lock's");
  const partial = `${cached}.${String(process.pid)}`;
  await mkdir(options.cache, { recursive: true });
  await writeFile(partial, bytes);
  await rename(partial, cached);
  return bytes;
}

export type Fetcher = (name: string) => Promise<Buffer>;

/** Loads each pinned file once: from the cache, the mirror or upstream. Rejects with MissingSourceError. */
export function makeFetcher(lock: SourceLock, options: FetchOptions = getDefaultFetchOptions()): Fetcher {
  const download = makeDownloader(options);
  const cache = new Map<string, Promise<Buffer>>();
  return (name) => {
    const pin = lock[name];
    if (!pin) throw new Error(`${name} is not in data/sources.json`);
    return cache.getOrInsertComputed(name, () => loadSource(name, pin, options, download));
  };
}
