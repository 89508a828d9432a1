import assert from "node:assert/strict";
import { test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import { serveApp, createPage, openApp, openView } from "../support/browser.ts";

async function violations(page) {
  const { violations: found } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  return found.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}

test("axe-core finds no violation in any view", async (t) => {
  const page = await openApp(t, "election=example&seat=albany");
  for (const view of ["Forecast", "Seat", "Polls", "What if", "Scorecard", "Data"]) {
    await openView(page, view);
    assert.deepEqual(await violations(page), [], view);
  }
});

test("axe-core finds no violation in the summary, light or dark", async (t) => {
  const page = await createPage(t);
  await page.addInitScript("delete globalThis.WebAssembly");
  await page.goto(await serveApp());
  await page.waitForSelector('[data-stage="summary"]');
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    assert.deepEqual(await violations(page), [], colorScheme);
  }
});
