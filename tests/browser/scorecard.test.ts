import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openApp, waitUntilIdle } from "../support/browser.ts";
import { runCli, runCliJson, skipUnlessInstalled } from "../support/cli.ts";

test(
  "the Scorecard's league table has the command line's figures",
  skipUnlessInstalled("uk-2024"),
  async (t) => {
    const card = runCliJson("score", "uk-2024");
    const page = await openApp(t, "election=uk-2024&view=scorecard");
    assert.equal(await page.locator("h1").textContent(), card.finding);
    await page.getByRole("button", { name: "The league table in full" }).click();
    const row = page
      .getByRole("table", { name: "League table" })
      .getByRole("row")
      .filter({ has: page.getByRole("cell", { name: "The Economist", exact: true }) });
    await row.waitFor();
    const { ours } = card.league.rows.find(({ name }) => name === "The Economist");
    const cells = await row.getByRole("cell").allTextContents();
    assert.deepEqual(cells.slice(1, 5), ["Brier score", "57.5", ours.brier_seats.toFixed(1), "632"]);
  },
);

test("the phi slider rescores the odds", skipUnlessInstalled("au-2025"), async (t) => {
  const page = await openApp(t, "election=au-2025&view=scorecard&part=odds");
  const title = page.locator('[data-figure="odds-seats"] h2');
  assert.match(await title.textContent(), /^At phi 1\.00 the odds gave Labor 70 seats; it won 94/);
  await page.getByRole("slider", { name: "Phi" }).press("End");
  await title.filter({ hasText: "gave Labor 77 seats" }).waitFor();
});

test("a file of the simulations package downloads whole, and a backtest runs", async (t) => {
  const page = await openApp(t, "election=example&view=scorecard&part=simulations");
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "winners.csv" }).click();
  const text = readFileSync(await (await saved).path(), "utf8");
  assert.ok(text === runCli("export", "example", "--file", "winners.csv").stdout);

  await page.getByRole("button", { name: "Backtests" }).click();
  await page.getByRole("button", { name: "Run the backtest" }).click();
  await page.getByRole("heading", { name: /The full model beat \d+ of/ }).waitFor();
  await waitUntilIdle(page);
  assert.equal(await page.getByRole("alert").count(), 0);
});
