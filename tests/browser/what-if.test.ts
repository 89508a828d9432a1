import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { createDirectorySource } from "../../web/publish/server.ts";
import { createPage, openApp, publishElection, serveFiles, waitUntilIdle } from "../support/browser.ts";
import { runCliJson, skipUnlessInstalled } from "../support/cli.ts";
import { createElection } from "../support/elections.ts";

const WHAT_IF = "election=example&view=what-if";
const scenarioLink = (scenario: object) => `scenario=${encodeURIComponent(JSON.stringify(scenario))}`;
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

async function scenarioOf(page: Page) {
  await waitUntilIdle(page);
  return JSON.parse(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("scenario") ?? "{}");
}

/** Each party's median seats and range, as the comparison chart's table gives them. */
async function totals(page: Page): Promise<string[][]> {
  const figure = page.locator('[data-figure="what-if-totals"]');
  if ((await figure.getByRole("table").count()) === 0)
    await figure.getByRole("button", { name: /^Data/ }).click();
  await figure.getByRole("table").waitFor();
  await waitUntilIdle(page);
  const rows = await figure.getByRole("row").all();
  return (await Promise.all(rows.map((row) => row.getByRole("cell").allTextContents()))).filter(
    (row) => row.length > 0,
  );
}

test("a shared link restores a scenario in another browser, with the command line's numbers", async (t) => {
  const page = await openApp(t, WHAT_IF);
  await page.getByRole("slider", { name: "Labor" }).fill("0.52");
  await button(page, "Pin seats").click();
  await page.getByRole("searchbox", { name: "Find a seat" }).fill("Riverton");
  await button(page, /^Riverton/).click();
  await button(page, "Labor").click();
  await button(page, "Remove: Riverton: Labor").waitFor();
  await page
    .getByText(/pin.* (in 100|1 in )/)
    .first()
    .waitFor();
  const shown = await totals(page);

  const other = await openApp(t, new URL(page.url()).hash.slice(1), { isolated: false });
  assert.deepEqual(await totals(other), shown);
  const { seats } = runCliJson("forecast", "example", "--vote", "alp=52", "--given", "Riverton=alp")
    .parties[0];
  assert.deepEqual(shown[0]?.slice(0, 4), ["Labor", seats.p50, seats.p05, seats.p95].map(String));

  await button(page, "Undo").click();
  await button(page, "Remove: Riverton: Labor").waitFor({ state: "detached" });
  assert.deepEqual(await scenarioOf(page), { votes: [{ party: "alp", region: "", share: 0.52 }] });
  await button(page, "Reset").click();
  await page.getByText("Your scenario").waitFor({ state: "detached" });
  assert.deepEqual(await scenarioOf(page), {});
});

test("a damaged link or an impossible pin is explained, and the last good scenario stays", async (t) => {
  const good = {
    withdrawn: [{ seat: "roe", party: "alp" }],
    votes: [{ party: "alp", region: "", share: 0.5 }],
  };
  const page = await openApp(t, `${WHAT_IF}&ask=seats&seat=roe&${scenarioLink(good)}`);
  const shown = await totals(page);

  await button(page, "Labor").click();
  await page
    .getByRole("alert")
    .filter({ hasText: /Labor.*Roe.*not made/ })
    .waitFor();
  assert.deepEqual(await scenarioOf(page), good);

  await page.evaluate(() => (location.hash = location.hash.slice(0, -20)));
  await page.getByRole("alert").filter({ hasText: "This link is damaged" }).waitFor();
  assert.deepEqual(await totals(page), shown);
});

test("results can be typed, pasted and loaded", async (t) => {
  const page = await openApp(t, `${WHAT_IF}&ask=night&seat=albany`);
  await page.getByRole("textbox", { name: "Labor" }).fill("9,5");
  await button(page, "Declare").click();
  await page.getByRole("alert").filter({ hasText: '"9,5" is not a whole number' }).waitFor();
  await page.getByRole("textbox", { name: "Labor" }).fill("9,500");
  await page.getByRole("textbox", { name: "Lib/Nat" }).fill("11 000");
  await button(page, "Declare").click();

  await button(page, "Paste").click();
  await page
    .getByRole("textbox", { name: /^Results/ })
    .fill("seat\tparty\tvotes\nPerth\tLabor\t3\nPerth\tCoalition\t2");
  await button(page, "Add these results").click();
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Load a file").click();
  await (
    await chooser
  ).setFiles({ name: "late.csv", mimeType: "text/csv", buffer: Buffer.from("seat;winner\r\nRoe;lib\r\n") });
  await button(page, "Remove: 3 entered results").waitFor();
  const { declared } = await scenarioOf(page);
  assert.deepEqual(declared[0].votes, { alp: 9500, lib: 11000 });
  assert.deepEqual(declared.map(({ seat }: { seat: string }) => seat).sort(), ["albany", "perth", "roe"]);
});

test(
  "a finished replay gives the result, and its coalition needs only the members who vote",
  skipUnlessInstalled("uk-2017"),
  async (t) => {
    const page = await openApp(t, "election=uk-2017&view=what-if&ask=night");
    await page.locator('[data-figure="night"]').waitFor();
    await page.getByRole("slider", { name: "Seats declared" }).fill("650");
    await page.getByRole("heading", { name: "650 of 650 seats declared" }).waitFor();
    assert.deepEqual((await totals(page))[0]?.slice(0, 4), ["Conservative", "317", "317", "317"]);

    // 317 and the DUP's 10 pass the 322 that seven abstaining members and the Speaker leave to be reached.
    await button(page, "Who governs").click();
    await page.getByRole("heading", { name: /for the Conservatives is under 1 in 100/ }).waitFor();
    await button(page, "DUP").click();
    await page.getByRole("heading", { name: /and the DUP is over 99 in 100/ }).waitFor();
  },
);

test("parties that are polled together share one slider, which shows their joint vote", async (t) => {
  const election = createElection({
    "2022.csv": ["seat,Red,Blue,Teal", "A,500,300,200", "B,400,400,200"],
    "polls.csv": ["pollster,end,sample,Red,Blue/Teal", "Acme,2026-05-29,2000,45,55"],
  });
  const page = await createPage(t);
  await page.goto(`${await serveFiles(createDirectorySource(publishElection(election)))}#view=what-if`);
  const share = Number(await page.getByRole("slider", { name: "Blue and Teal" }).inputValue());
  assert.ok(Math.abs(share - 0.55) < 0.02, `${share}`);
});
