import assert from "node:assert/strict";

import { test } from "node:test";
import Papa from "papaparse";
import type { Locator } from "playwright-core";
import { openApp, waitUntilIdle } from "../support/browser.ts";
import { runCliJson } from "../support/cli.ts";

const SCENARIO = encodeURIComponent('{"votes":[{"party":"alp","region":"","share":0.52}]}');
/** Each link, with a figure that shows that it has loaded. */
const VIEW_LINKS = {
  "view=seat&seat=albany": "why",
  "view=forecast": "history",
  "view=polls": "poll-update",
  "view=what-if": "what-if-map",
  "view=what-if&ask=government": "path",
  "view=what-if&ask=night": "night-map",
  "view=scorecard": "baselines",
  "view=scorecard&part=totals": "seat-totals",
  "view=scorecard&part=calibration": "calibration",
};
const FORMATTED_NUMBER =
  /^(over |under )?\d+ in 100$|^'?[-+]?[\d.]+%$|^'[-+][\d.]+$|^-?[\d.]+ to -?[\d.]+$|^–$/;

/** Presses Share and then each of `kinds` that `figure` offers. Chromium drops real downloads at this rate. */
function exportFigure(figure: Locator, kinds: string[]) {
  return figure.evaluate(async (element, labels) => {
    const findButton = (label: string) =>
      [...element.querySelectorAll("button")].find(({ textContent }) => textContent === label);
    const files = [];
    findButton("Share")?.click();
    for (const kind of labels.filter(findButton)) {
      const link = await new Promise<HTMLAnchorElement>((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          resolve(this);
        };
        findButton(kind)?.click();
      });
      files.push({ kind, name: link.download, text: await (await fetch(link.href)).text() });
    }
    return files;
  }, kinds);
}

test("every chart's export names the election, date and scenario, and its CSV holds numbers", async (t) => {
  const { as_of: asOf, election: electionId } = runCliJson("forecast", "example", "--sims", "256");
  const longDate = new Date(asOf).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  const page = await openApp(t, "election=example&view=seat", {
    viewport: { width: 900, height: 100 },
    bypassCSP: true,
  });
  const electionName = (await page.title()).split(":")[0]!;
  const exportedIds = new Set<string>();
  const formattedCells: string[] = [];
  for (const [link, loadedId] of Object.entries(VIEW_LINKS)) {
    await page.evaluate(
      (fragment) => (location.hash = fragment),
      `election=example&${link}&scenario=${SCENARIO}`,
    );
    await page.locator(`[data-figure="${loadedId}"]`).scrollIntoViewIfNeeded();
    await page.getByRole("heading", { name: "How the forecast has moved" }).waitFor({ state: "detached" });
    await waitUntilIdle(page);
    const ids = await page
      .locator("figure")
      .evaluateAll((figures) => figures.map(({ dataset }) => dataset.figure!));
    for (const id of new Set(ids).difference(exportedIds)) {
      exportedIds.add(id);
      const kinds = id === "outcomes" ? ["PNG", "SVG", "CSV"] : ["SVG", "CSV"];
      for (const { kind, name, text } of await exportFigure(page.locator(`[data-figure="${id}"]`), kinds)) {
        assert.equal(name, `${electionId}-${asOf}-what-if-${id}.${kind.toLowerCase()}`);
        if (kind === "PNG") continue; // rasterised from the SVG
        const words = text.replace(/<\/text>\n<text[^>]*>/g, " ");
        for (const part of [electionName, longDate, "Full model", "Labor on 52.0%"])
          assert.ok(words.includes(part), `${name} lacks "${part}"`);
        const cell =
          kind === "CSV" &&
          Papa.parse<string[]>(text)
            .data.flat()
            .find((field) => FORMATTED_NUMBER.test(field));
        if (cell) formattedCells.push(`${id}: ${cell}`);
      }
    }
  }
  assert.ok(exportedIds.size >= 30, String(exportedIds.size));
  assert.deepEqual(formattedCells, []);
});
