import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createDirectorySource, startServer } from "../../web/publish/server.ts";
import {
  getHeadline,
  serveFiles,
  createPage,
  openView,
  publishElection,
  waitUntilIdle,
} from "../support/browser.ts";
import { runCliJson, createTempDirectory } from "../support/cli.ts";
import { createEditedExample } from "../support/elections.ts";

const site = publishElection("example");
const { headline } = runCliJson("forecast", "example");

async function assertWorksFromDisk(t, path: string) {
  const page = await createPage(t, { offline: true });
  const address = pathToFileURL(path).href;
  const requested: string[] = [];
  page.context().on("request", (request) => requested.push(request.url()));
  await page.goto(address);
  await waitUntilIdle(page);
  assert.equal(await getHeadline(page), headline);
  await openView(page, "Scorecard");
  assert.match((await page.locator("#app").textContent()) ?? "", /Brier/);
  assert.deepEqual(
    requested.filter((url) => !url.startsWith("blob:") && !url.startsWith("data:")),
    [address],
  );
}

test("the single file works from disk and makes no request", async (t) => {
  await assertWorksFromDisk(t, join(publishElection("example", "--single-file"), "index.html"));
});

test('"Save offline copy" gives such a file', async (t) => {
  const page = await createPage(t);
  await page.goto(`${await serveFiles(createDirectorySource(site))}#view=forecast`);
  await waitUntilIdle(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save offline copy" }).first().click(),
  ]);
  const path = join(createTempDirectory(), download.suggestedFilename());
  await download.saveAs(path);
  await assertWorksFromDisk(t, path);
});

test("the site installs, reloads with no network, and never returns to an older edition", async (t) => {
  const revised = createEditedExample({
    "polls.csv": (text) => `${text}${[1, 2, 3, 4].map((n) => `Firm ${n},2021-03-11,40,60\n`).join("")}`,
  });
  const revisedHeadline = runCliJson("forecast", revised).headline;
  assert.notEqual(revisedHeadline, headline);

  let files = createDirectorySource(site);
  const { server, url } = await startServer((path) => files(path), 0);
  const disconnect = () => server.close().closeAllConnections();
  t.after(disconnect);
  const page = await createPage(t, { fullBrowser: true });
  const visit = async () => {
    await page.goto("about:blank");
    await page.goto(url);
    await waitUntilIdle(page);
    return getHeadline(page);
  };
  assert.equal(await visit(), headline);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const { installabilityErrors } = await (
    await page.context().newCDPSession(page)
  ).send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  // The new edition arrives without its service worker, as if the network failed part of the way.
  const update = createDirectorySource(publishElection(revised));
  files = async (path) => (path === "service-worker.js" ? undefined : update(path));
  assert.equal(await visit(), revisedHeadline);
  disconnect();
  assert.equal(await visit(), revisedHeadline);
});
