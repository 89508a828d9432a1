// The browser-test harness. Importing it arranges for its browser and servers to end with the test file.

import assert from "node:assert/strict";
import type { Server } from "node:http";
import { after, type TestContext } from "node:test";
import type { Browser, BrowserContextOptions, Frame, Page } from "playwright-core";
import { launchChromium } from "../../scripts/browsers.ts";
import { buildBuiltInPublication } from "../../web/cli/publication.ts";
import { startEngine } from "../../web/engine/node.ts";
import { ISOLATION_HEADERS } from "../../web/publish/headers.ts";
import { startServer, createSiteSource, type FileSource } from "../../web/publish/server.ts";
import { makeSite } from "../../web/publish/site.ts";
import { runCliJson, createTempDirectory } from "./cli.ts";

/** The app with every request answered, or else the summary that stays when it fails. */
export const IDLE_SELECTOR = '[data-stage="app"] #app[aria-busy="false"], [data-stage="summary"]';
const TIMEOUT_MS = 60_000;
/** WebGL runs in software, at a cost that grows with the pixel count. Layout and the DOM do not depend on this. */
const DEVICE_SCALE_FACTOR = 0.25;
const servers: Server[] = [];
/** Keyed by `fullBrowser`. */
const browsers = new Map<boolean, Promise<Browser>>();
let builtIns: Promise<FileSource> | undefined;

after(async () => {
  for (const browser of browsers.values()) await (await browser).close();
  for (const server of servers) server.close().closeAllConnections();
});

/** Serves `source` on a free port, and returns its URL. Responses are not compressed, which saves CPU time. */
export async function serveFiles(source: FileSource, headers: Record<string, string> = {}): Promise<string> {
  const { server, url } = await startServer(source, 0, headers);
  server.prependListener(
    "request",
    ({ headers: requestHeaders }) => delete requestHeaders["accept-encoding"],
  );
  servers.push(server.unref());
  return url;
}

/** The address of the app with every built-in election, as `npm start` serves it. */
export async function serveApp({ isolated = true } = {}): Promise<string> {
  builtIns ??= startEngine().then(async (engine) =>
    createSiteSource(makeSite(await buildBuiltInPublication(engine))),
  );
  return serveFiles(await builtIns, isolated ? ISOLATION_HEADERS : {});
}

/**
 * A page in a fresh profile that closes with the test, which fails if the page threw.
 * `fullBrowser` is for features that Chromium's headless shell lacks, such as installing an app.
 */
export async function createPage(
  t: TestContext,
  { fullBrowser = false, ...options }: BrowserContextOptions & { fullBrowser?: boolean } = {},
): Promise<Page> {
  const browser = await browsers.getOrInsertComputed(fullBrowser, () =>
    launchChromium({ prefersShell: !fullBrowser }),
  );
  const context = await browser.newContext({
    viewport: { width: 1024, height: 700 },
    deviceScaleFactor: DEVICE_SCALE_FACTOR,
    ...options,
  });
  context.setDefaultTimeout(TIMEOUT_MS);
  const errors: string[] = [];
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

/** Waits until the app is on show, with every request answered and refined. */
export async function waitUntilIdle(page: Page | Frame): Promise<void> {
  await page.waitForSelector(IDLE_SELECTOR, { state: "attached" });
  assert.deepEqual(await page.locator("#summary-status").allTextContents(), []);
}

/** Opens the app at a URL fragment such as "election=example&view=polls", and waits for it to settle. */
export async function openApp(
  t: TestContext,
  fragment: string,
  { isolated = true, ...options }: BrowserContextOptions & { isolated?: boolean } = {},
): Promise<Page> {
  const page = await createPage(t, options);
  await page.goto(`${await serveApp({ isolated })}#${fragment}`);
  await waitUntilIdle(page);
  return page;
}

/** Publishes an election into a new directory, and returns its path. */
export function publishElection(election: string, ...options: string[]): string {
  return runCliJson("publish", election, "--out", createTempDirectory(), ...options).out;
}

export function getHeadline(page: Page | Frame): Promise<string | null> {
  return page.locator("#app h1").textContent();
}

/** Starts the page's engine, as a reader's first movement does, and returns the threads that it really has. */
export async function getThreadCount(page: Page | Frame): Promise<number> {
  await page.locator("html").dispatchEvent("pointermove", { movementX: 1 });
  return Number(await page.locator("html[data-threads]").getAttribute("data-threads"));
}

export async function openView(page: Page | Frame, name: string): Promise<void> {
  await page.locator("nav").getByRole("button", { name, exact: true }).click();
  await waitUntilIdle(page);
}
