import assert from "node:assert/strict";
import { test } from "node:test";
import { openApp, waitUntilIdle } from "../support/browser.ts";
import { runCliJson } from "../support/cli.ts";

test("a poll can be chosen by keyboard or from the list, and is weighed as on the command line", async (t) => {
  const { finding, polls } = runCliJson("polls", "example");
  const page = await openApp(t, "election=example&view=polls", { viewport: { width: 360, height: 740 } });
  assert.equal(await page.locator("h1").textContent(), finding);

  await page.locator('[data-figure="trend"]').getByRole("application").press("ArrowLeft");
  await page.getByRole("heading", { name: "Weighing one poll: Newspoll, 18 Feb 2021" }).waitFor();
  await waitUntilIdle(page);
  const poll = runCliJson("polls", "example", "--poll", String(polls.at(-2).index));
  assert.equal(await page.locator('[data-figure="poll-update"] h2').textContent(), poll.finding);
  for (const { sentence } of poll.steps)
    assert.ok((await page.locator("main").textContent()).includes(sentence));

  const [labor] = runCliJson("forecast", "example", "--without-poll", String(poll.poll.index)).parties;
  const cells = page.getByRole("table", { name: "The forecast without this poll" }).getByRole("cell");
  assert.equal(await cells.nth(4).textContent(), labor.seats.mean.toFixed(1));

  await page.getByRole("button", { name: "uComms", exact: true }).click();
  await page.getByRole("heading", { name: "Weighing one poll: uComms, 16 Feb 2021" }).waitFor();
});
