// The library in a browser, where the engine runs in a Worker.

import { startEngine } from "../engine/browser.ts";
import { fetchBytes, createRemoteAssetSource, isDownloadError } from "../engine/download.ts";
import type { Args } from "../engine/engine.ts";
import { type Hustings, createHustings, type Options } from "./hustings.ts";

export * from "./common.ts";

export interface BrowserOptions extends Options {
  /** Where the package's dist/ directory is served, if a bundler has moved this module away from it. */
  dist?: string | URL;
}

export async function start(options: BrowserOptions = {}): Promise<Hustings> {
  const dist = options.dist
    ? new URL(String(options.dist).replace(/\/?$/, "/"), location.href)
    : new URL("..", import.meta.url);
  const engine = await startEngine(
    createRemoteAssetSource((name) => new URL(`engine/${name}`, dist)),
    options.threads,
  );
  const resolveElection = async (name: string): Promise<Args<"open">> => {
    const url = /^[\w-]+$/.test(name) ? new URL(`elections/${name}.json`, dist) : name;
    return { packed: new TextDecoder().decode(await fetchBytes(url)), file: name };
  };
  const readCatalogue = async (name: string): Promise<string | undefined> => {
    const bytes = await fetchBytes(new URL(`locales/${name}`, dist)).catch((error: unknown) => {
      if (!isDownloadError(error) || error.status !== 404) throw error;
    });
    return bytes ? new TextDecoder().decode(bytes) : undefined;
  };
  return createHustings(engine, resolveElection, readCatalogue, options);
}
