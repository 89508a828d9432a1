// A first visit to a published site: what it downloads, and how long it takes.

import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { isBuiltIn } from "../web/library/built-in.ts";
import { ISOLATION_HEADERS } from "../web/publish/headers.ts";
import { createDirectorySource, startServer } from "../web/publish/server.ts";
import { createPhonePage, launchBrowser, measureLinkChange, publishSite, waitUntilIdle } from "./browser.ts";
import { type BenchmarkSection, computeMedian, formatInteger, formatMegabytes, formatMs } from "./measure.ts";

const ELECTION = isBuiltIn("uk-next") ? "uk-next" : "example";
const VISIT_COUNT = 3;

interface Visit {
  firstViewPaths: string[];
  scenarioPaths: string[];
  paintedMs: number;
  shownMs: number;
  scenarioMs: number;
}

async function measureVisit(
  browser: Browser,
  directory: string,
  headers: Record<string, string>,
): Promise<Visit> {
  const files = createDirectorySource(directory);
  const sentPaths = new Set<string>();
  const recordingSource = async (path: string) => {
    const content = await files(path);
    if (content && !path.endsWith(".br")) sentPaths.add(path);
    return content;
  };
  const { server, url } = await startServer(recordingSource, 0, headers);
  const page = await createPhonePage(browser);
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 170,
    downloadThroughput: 9e6 / 8,
    uploadThroughput: 9e6 / 8,
  });
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.goto(url);
  // waitUntilIdle runs Playwright's selector engine on the throttled thread, so it must come after this.
  const shownMs = await page.evaluate(() => window.shownAt);
  await waitUntilIdle(page);
  const paintedMs = await page.evaluate(
    () => performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? NaN,
  );
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  const firstViewPaths = [...sentPaths];
  const scenario = JSON.stringify({ votes: [{ party: ELECTION === "example" ? "alp" : "lab", share: 0.3 }] });
  const [scenarioMs] = await measureLinkChange(page, { scenario });
  await page.context().close();
  server.close().closeAllConnections();
  return { firstViewPaths, scenarioPaths: [...sentPaths], paintedMs, shownMs, scenarioMs };
}

function describeVisits(directory: string, visits: Visit[]): [name: string, value: string][] {
  const formatSize = (paths: string[] = [], getSize: (path: string) => number): string =>
    `${formatInteger(paths.reduce((sum, path) => sum + getSize(join(directory, path)), 0) / 1000)} KB`;
  const getBrotliSize = (path: string): number =>
    statSync(`${path}.br`, { throwIfNoEntry: false })?.size ?? brotliCompressSync(readFileSync(path)).length;
  const getGzipSize = (path: string): number => gzipSync(readFileSync(path)).length;
  const formatMedian = (key: `${"painted" | "shown" | "scenario"}Ms`): string =>
    formatMs(computeMedian(visits.map((visit) => visit[key])));
  return [
    ["First view, with Brotli", formatSize(visits[0]?.firstViewPaths, getBrotliSize)],
    ["First view, with gzip", formatSize(visits[0]?.firstViewPaths, getGzipSize)],
    ["Summary painted", formatMedian("paintedMs")],
    ["App drawn and responding", formatMedian("shownMs")],
    ["A first scenario drawn, with no head start for the engine", formatMedian("scenarioMs")],
    ["Downloaded by then, with Brotli", formatSize(visits[0]?.scenarioPaths, getBrotliSize)],
  ];
}

export const loadSection: BenchmarkSection = {
  title: "Loading the app",
  async run() {
    const directory = publishSite("first-view", ELECTION);
    const file = resolve(publishSite("one-file", ELECTION, "--single-file"), "index.html");
    const browser = await launchBrowser();
    const measureColumn = async (headers: Record<string, string>): Promise<[string, string][]> => {
      const visits: Visit[] = [];
      while (visits.length < VISIT_COUNT) visits.push(await measureVisit(browser, directory, headers));
      return describeVisits(directory, visits);
    };
    const [threaded, single] = [await measureColumn(ISOLATION_HEADERS), await measureColumn({})];
    const page = await createPhonePage(browser);
    await page.goto(pathToFileURL(file).href);
    await waitUntilIdle(page);
    const fileMs = await page.evaluate(() => window.shownAt);
    await browser.close();
    return {
      method:
        `A first visit to \`${ELECTION}\` at 390 px with an empty cache, over HTTP/1.1 at 9 Mbit/s with a round trip of ` +
        "170 ms, with the main thread four times slower. The first view is every file sent until the page and its " +
        "service worker are idle, which is all that a reader downloads before touching the page. Brotli is the " +
        "site's own `.br` file, or else at its strongest.",
      headings: ["Measure", "With threads", "Without"],
      rows: [
        ...threaded.map((row, index) => [...row, single[index]?.[1] ?? ""]),
        ["Single file", "", formatMegabytes(statSync(file).size)],
        ["Single file drawn, from disk, unthrottled", "", formatMs(fileMs)],
      ],
    };
  },
};
