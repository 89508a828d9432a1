// Starts the app behind the prerendered summary, and swaps the two once the app has drawn.

import type { AssetSource } from "../engine/browser.ts";
import type { DeferredEngine, PrecomputedReplies } from "../engine/deferred.ts";
import { InputError } from "../engine/engine.ts";
import { fetchBytes, isDownloadError } from "../engine/download.ts";
import { createTranslator, DEFAULT_TRANSLATION } from "../i18n/translate.ts";
import { pageOverflowingContent, watchFrameHeight } from "./frame-fit.ts";
import type { Host } from "./host.ts";
import { getElectionFileName, type PageManifest, REPLIES_FILE, VIEWS_MODULE } from "./manifest.ts";
import { findLinkedLocale, loadPageTranslation } from "./page-translation.ts";
import { reportHeightToParent } from "./resize.ts";

/** The keys of a fragment that select another forecast than an election's ordinary one. */
const FORECAST_KEYS = ["data", "scenario", "as-of", "date", "model", "blend", "without-poll"];

let translate = createTranslator(DEFAULT_TRANSLATION);

export interface ShellOptions extends Pick<Host, "interaction" | "createEmbedSnippet"> {
  engine: DeferredEngine;
  manifest: PageManifest;
  files: AssetSource;
  app: Promise<{ startApp(host: Host): Promise<void> }>;
}

const SITE_FILE_TIMEOUT_MS = 10_000;
/** Amazon S3 answers 403 for a missing file. */
const MISSING_FILE_STATUSES = [403, 404, 410];

async function fetchSiteFile(path: string): Promise<Uint8Array | undefined> {
  if (location.protocol === "file:")
    throw new InputError("A page opened from a file cannot re-read results.");
  const url = new URL(path, location.href);
  if (url.origin !== location.origin) throw new InputError(`${path} is not on this page's own site.`);
  // A sandboxed page has no origin of its own, so it can only decline to be sent elsewhere.
  const confined: RequestInit = self.origin === "null" ? { redirect: "error" } : { mode: "same-origin" };
  const signal = AbortSignal.timeout(SITE_FILE_TIMEOUT_MS);
  return fetchBytes(url, { cache: "no-store", signal, ...confined }).catch((error: unknown) => {
    if (isDownloadError(error) && MISSING_FILE_STATUSES.includes(error.status ?? 0)) return undefined;
    throw error;
  });
}

/** Starts reading some files at once. Each is handed over once, so that nothing is held twice. */
function createPreloadingReader(files: AssetSource, names: string[]): AssetSource["readBytes"] {
  const early = new Map(names.map((name) => [name, files.readBytes(name)]));
  for (const reading of early.values()) reading.catch(() => undefined); // whoever asks for it is told
  return (name) => {
    const reading = early.get(name) ?? files.readBytes(name);
    early.delete(name);
    return reading;
  };
}

/** Leaves the summary in place, and says why. */
export function showStartupError(error: unknown): void {
  console.error(error);
  const status = document.getElementById("summary-status");
  const cause =
    typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError
      ? "This browser cannot run WebAssembly with SIMD, or this page forbids it."
      : error instanceof Error
        ? error.message
        : String(error);
  if (!status) return;
  const hasSummary =
    !("otherForecast" in document.documentElement.dataset) && document.querySelector("#summary h1");
  const failure = hasSummary
    ? translate("The interactive forecast could not start, so this is a summary.")
    : translate("The interactive forecast could not start.");
  status.textContent = `${failure} ${cause}`;
  if (isDownloadError(error)) {
    const retryButton = Object.assign(document.createElement("button"), { textContent: translate("Retry") });
    retryButton.onclick = () => location.reload();
    status.append(" ", retryButton);
  }
  document.documentElement.dataset.stage = "summary";
  document.getElementById("app")?.replaceChildren();
}

/** Resolves once the app is on show. */
export function startShell({ manifest, files, engine, app, ...capabilities }: ShellOptions): Promise<void> {
  const page = document.documentElement;
  if (manifest.fragment && !location.hash) history.replaceState(null, "", `#${manifest.fragment}`);
  const fragment = new URLSearchParams(location.hash.slice(1));
  const defaultElection = manifest.elections[0]?.id ?? "";
  const opening = fragment.get("election") ?? defaultElection;
  const isFramed = parent !== window;
  const hasFixedHeight = isFramed && new URLSearchParams(location.search).get("height") === "fixed";
  const isEmbed = isFramed && fragment.has("embed");
  const getFixedHeight = hasFixedHeight ? () => innerHeight : isEmbed ? watchFrameHeight() : () => 0;
  page.dataset.stage = "loading";
  // The summary is of the front page's ordinary forecast, and must not stand in for another.
  if (opening !== defaultElection || FORECAST_KEYS.some((key) => fragment.has(key)))
    page.dataset.otherForecast = "";
  if (fragment.has("theme")) page.dataset.theme = fragment.get("theme") ?? "";
  if (fragment.has("embed")) page.dataset.embed = "";
  if (isFramed && !hasFixedHeight) reportHeightToParent();
  const translation = loadPageTranslation(
    manifest,
    findLinkedLocale(manifest, fragment.toString()),
    files.readBytes,
  );
  const translated = translation.then((loaded) => {
    translate = createTranslator(loaded);
    if (isEmbed) pageOverflowingContent(translate);
    return loaded.tag;
  });

  const hasLeanFile = (id: string): boolean => getElectionFileName(id, true) in manifest.files;
  const hasReplies = opening === defaultElection && REPLIES_FILE in manifest.files;
  const opensOtherView = (fragment.get("view") ?? "forecast") !== "forecast";
  // If this is wrongly false, the first request that has no precomputed reply starts the engine.
  const needsEngine =
    !hasReplies || opensOtherView || [...FORECAST_KEYS, "locale", "style"].some((key) => fragment.has(key));
  const readAsset = createPreloadingReader(files, [
    ...manifest.preload,
    ...(opensOtherView || manifest.opensPartyLists ? [VIEWS_MODULE] : []),
    ...(needsEngine ? [getElectionFileName(opening, hasLeanFile(opening))] : []),
  ]);
  const precomputedReplies = hasReplies
    ? readAsset(REPLIES_FILE).then(
        (bytes) => JSON.parse(new TextDecoder().decode(bytes)) as PrecomputedReplies,
      )
    : Promise.resolve(undefined);
  const readyEngine = Promise.resolve(needsEngine && engine.warmUp()).then(() => engine);
  void engine.started.then((threadCount) => (page.dataset.threads = String(threadCount)));
  return new Promise((resolve, reject) => {
    const host: Host = {
      root: document.getElementById("app") as HTMLElement,
      manifest,
      translation,
      engine: readyEngine,
      precomputedReplies,
      compileWasm: async (name) => WebAssembly.compile(await readAsset(name)),
      readAsset,
      elections: manifest.elections,
      defaultElection,
      async loadPackedElection(id, prefersLean) {
        if (!manifest.elections.some((election) => election.id === id)) {
          throw new InputError(`This site has no election called "${id}".`);
        }
        return new TextDecoder().decode(
          await readAsset(getElectionFileName(id, prefersLean && hasLeanFile(id))),
        );
      },
      notifyShown() {
        if (page.dataset.stage === "summary") return;
        for (const element of document.querySelectorAll("#summary, .picture")) element.remove();
        page.dataset.stage = "app";
        void translated.then((tag) => (page.lang = tag));
        resolve();
      },
      isFramed,
      getFixedHeight,
      fetchSiteFile,
      ...capabilities,
    };
    Promise.all([
      readyEngine,
      precomputedReplies,
      translated,
      app.then(({ startApp }) => startApp(host)),
    ]).catch(reject);
  });
}
