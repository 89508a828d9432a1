import type { AssetSource } from "./browser.ts";

export class DownloadError extends Error {
  override readonly name = "DownloadError";
  /** The HTTP status, or undefined if the connection failed or timed out. */
  readonly status: number | undefined;

  constructor(url: string | URL, status?: number) {
    const cause = status === undefined ? "there is no connection" : `the server answered ${status}`;
    super(`${String(url).split("/").at(-1)} could not be loaded: ${cause}.`);
    this.status = status;
  }
}

/** The page and the app are separate bundles with a class each, so `instanceof` does not work across them. */
export function isDownloadError(error: unknown): error is DownloadError {
  return error instanceof Error && error.name === "DownloadError";
}

export async function fetchBytes(url: string | URL, options?: RequestInit): Promise<Uint8Array<ArrayBuffer>> {
  const throwConnectionError = (): never => {
    throw new DownloadError(url);
  };
  const response = await fetch(url, options).catch(throwConnectionError);
  if (!response.ok) throw new DownloadError(url, response.status);
  return new Uint8Array(await response.arrayBuffer().catch(throwConnectionError));
}

/** Files on a server. A sandboxed page has no origin, so no address is its own to start a Worker from. */
export function createRemoteAssetSource(resolveUrl: (name: string) => URL): AssetSource {
  return {
    readBytes: async (name) => fetchBytes(resolveUrl(name)),
    getWorkerUrl: (name) => (resolveUrl(name).origin === self.origin ? resolveUrl(name).href : undefined),
  };
}
