// A whole election night, read from a local server by the Forecast view and by an embed.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Frame, Page } from "playwright-core";
import { createDirectorySource } from "../../web/publish/server.ts";
import { createPage, getHeadline, publishElection, serveFiles, waitUntilIdle } from "../support/browser.ts";
import { createTempDirectory, runCliJson } from "../support/cli.ts";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

const HEADER = "seat,party,votes,status\n";
const formatRows = (seat: string, labor: number | string, liberal: number, status = "declared"): string =>
  `${seat},alp,${labor},${status}\n${seat},lib,${liberal},${status}\n`;

test("a live page follows partial counts, a correction, a bad row, an outage and a reload", async (t) => {
  const site = createDirectorySource(publishElection("example"));
  let results: string | undefined | Promise<never>;
  const url = await serveFiles(async (path) => (path === "results.csv" ? results : site(path)));
  const hostUrl = await serveFiles(() =>
    Promise.resolve(`<iframe width=500 height=400 src="${url}#embed=headline&results=results.csv"></iframe>`),
  );
  const options = { viewport: { width: 600, height: 420 }, serviceWorkers: "block" } as const;
  const [page, hostPage] = [await createPage(t, options), await createPage(t, options)];
  await page.goto(`${url}#results=results.csv`);
  await hostPage.goto(hostUrl);

  async function forEachReader(action: (reader: Page | Frame) => Promise<unknown>): Promise<void> {
    await Promise.all([page, hostPage.frames()[1]!].map(action));
  }
  const waitForText = (text: RegExp) =>
    forEachReader(async (reader) => {
      await reader.locator("#app").getByText(text).first().waitFor();
      await waitUntilIdle(reader);
      assert.deepEqual(await reader.getByRole("alert").allTextContents(), []);
      assert.doesNotMatch(String(await reader.locator("#app main").textContent()), /what-if|--\w/i);
    });
  async function publishResults(content: typeof results, expectedText: RegExp): Promise<void> {
    results = content;
    await forEachReader((reader) => reader.getByRole("button", { name: "Refresh" }).click());
    await waitForText(expectedText);
  }
  const seatMap = page.locator('[data-figure="map"]');
  const getFavourite = (seat: string) =>
    seatMap.getByRole("row").filter({ hasText: seat }).first().getByRole("cell").nth(2).textContent();

  // The file does not exist yet.
  await waitForText(/^Live: no results yet at \d\d:\d\d:\d\d$/);
  await forEachReader(async (reader) => assert.equal(await reader.getByRole("status").count(), 0));
  await seatMap.getByRole("button", { name: /^Data/ }).click();

  // A partial count is not a declaration.
  let text = HEADER + formatRows("Armadale", 400, 440, "counting");
  await publishResults(text, /includes live results|Live projection/);
  assert.equal(await getFavourite("Armadale"), "Labor");

  text += formatRows("Albany", 10_874, 12_000) + formatRows("Perth", 15_000, 7000);
  await publishResults(text, /\b2 of 59\b/);
  assert.notEqual(await getFavourite("Albany"), "Labor");

  // An appended correction replaces the earlier row. Their sum would still give Labor the seat afterwards.
  await publishResults((text += "Albany,alp,13874,declared\n"), /\b2 of 59\b/);
  assert.equal(await getFavourite("Albany"), "Labor");
  await publishResults((text += "Albany,alp,11874,declared\n"), /\b2 of 59\b/);
  assert.notEqual(await getFavourite("Albany"), "Labor");

  // A bad row holds back its own seat, which keeps its last good result, and no other.
  text += formatRows("Roe", 5000, 15_000);
  await publishResults(`${text}Perth,alp,lots,declared\n`, /One faulty row/);
  await waitForText(/\b3 of 59\b/);
  await publishResults(text.replace("15000,declared", "15001,declared"), /\b3 of 59\b/);
  await forEachReader((reader) => reader.getByText(/faulty row/).waitFor({ state: "detached" }));

  // A request that hangs times out, and the next one is made without a press.
  await publishResults(new Promise<never>(() => undefined), /could not be reached/);
  results = text += formatRows("Vasse", 9000, 13_000);
  await waitForText(/\b4 of 59\b/);
  const resultsPath = join(createTempDirectory(), "results.csv");
  writeFileSync(resultsPath, text);
  const { headline } = runCliJson("forecast", "example", "--declared", resultsPath);
  await forEachReader(async (reader) => assert.equal(await getHeadline(reader), headline));

  await publishResults(undefined, /results file is missing/);
  await waitForText(/\b4 of 59\b/);

  // The page is reloaded while the file is half-written.
  results = text.slice(0, text.indexOf("12000") + 2);
  await Promise.all([page.reload(), hostPage.reload()]);
  await waitForText(/half-written/);
  await waitForText(/\b4 of 59\b/);
  await publishResults(text + formatRows("Fremantle", 17_000, 5000), /\b5 of 59\b/);
  await forEachReader((reader) => reader.getByText(/half-written/).waitFor({ state: "detached" }));
});
