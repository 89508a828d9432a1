// Browser storage, links and a saved .zip that the first release wrote.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { getPackagePath } from "../../web/engine/paths.ts";
import { createPage, openApp, openView, serveApp, waitUntilIdle } from "../support/browser.ts";

const FIXTURE_DIRECTORY = getPackagePath("tests/fixtures/format-1/browser");
const readFixture = (name: string) => JSON.parse(readFileSync(`${FIXTURE_DIRECTORY}/${name}`, "utf8"));
const SUMMARY = /Riverton, on 9 May 2030, has 7 seats, 3 parties, 5 polls and 1 other forecast/;

async function openWithStoredFixture(t: TestContext, fragment: string): Promise<Page> {
  const page = await createPage(t, { serviceWorkers: "block" });
  const url = await serveApp();
  await page.goto(`${url}embed.js`);
  await page.evaluate(
    (entries: Record<string, string>) =>
      new Promise((resolve) => {
        const request = indexedDB.open("hustings", 1);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore("text");
          for (const [key, text] of Object.entries(entries)) store.put(text, key);
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    readFixture("storage.json"),
  );
  await page.goto(`${url}#${fragment}`);
  await waitUntilIdle(page);
  return page;
}

test("format-1 storage opens with its links, elections and tables", async (t) => {
  const links = readFixture("links.json");
  const page = await openWithStoredFixture(t, links.plurality);
  const changes = await page.getByRole("button", { name: /^Remove: / }).allTextContents();
  assert.deepEqual(
    changes.map((text) => text.replace(/ +×$/, "")),
    [
      "Red polling 41.0%",
      "Tactical voting at 150%",
      "No Green in Castle",
      "Blue +5.0 in Docks",
      "Bridge: Blue",
      "2 entered results",
    ],
  );
  assert.deepEqual(await page.getByRole("alert").allTextContents(), []);

  await page.evaluate((fragment) => (location.hash = fragment), links.settings);
  await page.getByText(/5 May 2030.*6 June 2030.*Basic model.*One poll left out/).waitFor();
  await page.getByRole("heading", { name: /better than even for (the )?Green/ }).waitFor();

  await openView(page, "Data");
  await page.getByText(SUMMARY).waitFor();
  const { tables } = JSON.parse(readFixture("storage.json")["work/own-1"]).work;
  for (const { name } of tables) await page.getByText(name).first().waitFor();

  await page.evaluate(() => (location.hash = "election=own-2&view=scorecard"));
  await page.getByRole("option", { name: "hunch" }).waitFor({ state: "attached" });
  await openView(page, "Data");
  await page.getByText(SUMMARY).waitFor();
  assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
});

test("a format-1 .zip opens with its polls and its external forecast", async (t) => {
  const page = await openApp(t, "election=example&view=data");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  assert.ok(await (await chooser).element().evaluate((input) => input.isConnected), "iOS needs it attached");
  await (await chooser).setFiles(`${FIXTURE_DIRECTORY}/riverton.zip`);
  await page.getByText(SUMMARY).waitFor();
  await page.getByRole("button", { name: "See the forecast" }).click();
  await page.locator('[data-figure="map"]').waitFor();
  await openView(page, "Scorecard");
  await page.getByRole("option", { name: "hunch" }).waitFor({ state: "attached" });
});
