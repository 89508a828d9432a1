// The script of a published site. It is small and classic, so that it runs early and in any frame.

import { type AssetSource, getUsableThreadCount, startEngine } from "../engine/browser.ts";
import { deferEngine } from "../engine/deferred.ts";
import { fetchBytes, createRemoteAssetSource, isDownloadError } from "../engine/download.ts";
import { waitForInteraction } from "./interaction.ts";
import { type PrecacheGroup, readManifest, SINGLE_FILE } from "./manifest.ts";
import { showStartupError, type ShellOptions, startShell } from "./shell.ts";
import { EMBED_PAGE, renderEmbedSnippet } from "./snippet.ts";

const manifest = readManifest();

function resolveAssetUrl(name: string): URL {
  const path = manifest.files[name];
  if (path === undefined) throw new Error(`This site has no ${name}.`);
  return new URL(path, document.baseURI);
}

/** A site keeps the assets of one previous edition. A page that is older reloads, with its state in the fragment. */
async function reloadIfSuperseded(name: string): Promise<void> {
  const page = await fetchBytes(location.href, { cache: "no-store" }).catch(() => undefined);
  if (!page || new TextDecoder().decode(page).includes(manifest.files[name] ?? "")) return;
  location.reload();
  await new Promise(() => undefined); // no error is shown while the page unloads
}

/** Caches the first view at once, the engine once it has started, and the rest once the reader has also interacted. */
async function registerServiceWorker(): Promise<void> {
  if (parent !== window || !("serviceWorker" in navigator)) return;
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const [threadCount] = await Promise.all([engine.started, navigator.serviceWorker.ready]);
  const cacheGroup = (group: PrecacheGroup): void => {
    for (const worker of [registration.active, registration.installing]) worker?.postMessage(group);
  };
  cacheGroup(threadCount > 1 ? "threads" : "single");
  await interaction;
  cacheGroup("rest");
  if (threadCount > 1) cacheGroup("threadsRest");
}

const remoteFiles = createRemoteAssetSource(resolveAssetUrl);
const files: AssetSource = {
  ...remoteFiles,
  readBytes: (name) =>
    remoteFiles.readBytes(name).catch(async (error: unknown) => {
      if (isDownloadError(error) && error.status === 404) await reloadIfSuperseded(name);
      throw error;
    }),
};
const threads = "worker-threads.js" in manifest.files ? getUsableThreadCount() : 1;
const engine = deferEngine(() => startEngine(files, threads, { lean: !manifest.opensPartyLists }), threads);
const interaction = waitForInteraction();
const app = import(resolveAssetUrl("app.js").href) as ShellOptions["app"];
startShell({
  manifest,
  files,
  engine,
  interaction,
  app,
  createEmbedSnippet: (fragment, title, height) =>
    renderEmbedSnippet(new URL(EMBED_PAGE, document.baseURI).href, fragment, title, height),
}).then(
  () => registerServiceWorker().catch(() => undefined), // a private window may reject it, and the site still works
  async (error: unknown) => {
    // A page with no origin, opened from disk or sandboxed on a host that sends no CORS header, can fetch
    // nothing. It can still open the single file.
    const [loading] = await Promise.allSettled([app]);
    const blocked =
      loading.status === "rejected" && (self.origin === "null" || location.protocol === "file:");
    if (blocked) location.replace(SINGLE_FILE + location.search + location.hash);
    else showStartupError(error);
  },
);
