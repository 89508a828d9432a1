import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { openApp, waitUntilIdle } from "../support/browser.ts";
import { runCliJson, createTempDirectory } from "../support/cli.ts";
import { getTutorialTable } from "../support/tutorial.ts";
import { createWorkbook } from "../support/workbook.ts";

async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
  await waitUntilIdle(page);
}

async function choose(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  await (
    await chooser
  ).setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );
}

async function go(page: Page, view: string): Promise<void> {
  await page.getByRole("navigation").getByText(view, { exact: true }).click();
  await waitUntilIdle(page);
}

async function saveElectionDirectory(page: Page): Promise<string> {
  const download = page.waitForEvent("download");
  await press(page, "Save as a folder");
  const root = createTempDirectory();
  const files = Object.entries(unzipSync(readFileSync(await (await download).path())));
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), bytes);
  }
  return dirname(join(root, files[0]?.[0] ?? ""));
}

test("a new election from two spreadsheets survives a reload and gives the command line its numbers", async (t) => {
  const page = await openApp(t, "election=example&view=data");
  await press(page, "New election");
  const polls = [
    ["Pollster", "Date", "Red", "Blue", "Green"],
    ["Gazette", 47549, 0.41, 0.41, 0.18],
  ];
  await choose(page, {
    "2026.csv": getTutorialTable("2026.csv"),
    "polls.xlsx": createWorkbook({ Polls: polls }),
  });
  await page.getByLabel("Name", { exact: true }).fill("Riverton");
  await page.getByLabel("Election day").fill("2030-05-09");
  await page.getByText("Riverton, on 9 May 2030, has 7 seats, 3 parties and 1 poll.").waitFor();
  await press(page, "See the forecast");
  await page.locator('[data-figure="map"]').waitFor();

  await go(page, "Data");
  const poll = {
    Pollster: "=Survey",
    "Fieldwork ended": "2030-05-07",
    "Red %": "36",
    "Blue %": "46",
    "Green %": "18",
  };
  for (const [label, value] of Object.entries(poll))
    await page.getByLabel(label, { exact: true }).fill(value);
  await press(page, "Add the poll");
  await page.getByText("3 parties and 2 polls").waitFor();
  await waitUntilIdle(page);

  await page.reload();
  await page.getByText("3 parties and 2 polls").waitFor();
  const directory = await saveElectionDirectory(page);
  assert.match(readFileSync(join(directory, "polls.csv"), "utf8"), /'=Survey/);

  await go(page, "Forecast");
  await page
    .locator("[data-figure=map]")
    .getByRole("button", { name: /^Share/ })
    .click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "CSV", exact: true }).click();
  const shown = readFileSync(await (await download).path(), "utf8")
    .trim()
    .split("\r\n")
    .slice(1);
  const printed = runCliJson("forecast", directory).seats.map(({ name, win }) => {
    const best = Math.max(...Object.values<number>(win));
    return [name, String(Number(best.toPrecision(6)))];
  });
  assert.deepEqual(
    shown.map((row) => [row.split(",")[0], row.split(",")[3]]),
    printed,
  );
  assert.ok(new Set(printed.map(([, chance]) => chance)).size > 3);
});

test("a pasted table is corrected in place, and a dropped forecast is scored", async (t) => {
  const page = await openApp(t, "election=example&view=data");
  await press(page, "Paste a table");
  await page.getByLabel("Pasted table").fill("Firm\tDate\t2PP\nAcme\t03/02/2021\t60");
  await press(page, "Read the pasted table");
  await page.getByText("could be 3 February 2021 or 2 March 2021").waitFor();
  await press(page, "The day comes first");
  await page.getByText("8 polls").waitFor();

  await press(page, "Score a forecast");
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "hunch.csv"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, "seat;Labor;Coalition\nVase;0,5;0,5\nAlbany;0,9;0,1\n");
  await page.getByText('Did you mean "Vasse"?').waitFor();
  await press(page, "Use the suggestion");
  await press(page, "See its scores");
  await page.getByRole("heading", { level: 1, name: /hunch/ }).waitFor();
});

test("a table copied from a web page keeps its spanning cells, and the saved zip opens elsewhere", async (t) => {
  const page = await openApp(t, "election=example&view=data");
  await press(page, "Paste a table");
  const html = `<table>
    <tr><th rowspan=2>Date<th rowspan=2>Polling firm<th rowspan=2>Sample<br>size<th colspan=2>Vote
    <tr><th>Labor<th>Coalition
    <tr><td><span style="display:none">0302</span>27 Feb – 2 Mar 2021<td rowspan=2>Acme<sup>[4]</sup><td>1,204<td><b>63%</b><td>37%
    <tr><td>20–22 Feb 2021<td>998<td>61%<td>39%
    <tr><td>3 Feb 2021<td colspan=4>The writs are issued</table>`;
  const box = page.getByLabel("Pasted table");
  const plain = "Date Polling firm Sample size Vote";
  await box.evaluate(
    (element, forms) => {
      const clipboardData = new DataTransfer();
      for (const [type, text] of Object.entries(forms)) clipboardData.setData(type, text);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    { "text/plain": plain, "text/html": html },
  );
  await box.fill(plain);
  await press(page, "Read the pasted table");
  await page.getByText("9 polls").waitFor();
  const download = page.waitForEvent("download");
  const directory = await saveElectionDirectory(page);
  assert.deepEqual(
    runCliJson("polls", directory)
      .polls.filter(({ pollster }) => pollster === "Acme")
      .map(({ start, end, sample, shares }) => [start, end, sample, Math.round(100 * shares.alp)]),
    [
      ["2021-02-20", "2021-02-22", 998, 61],
      ["2021-02-27", "2021-03-02", 1204, 63],
    ],
  );

  const elsewhere = await openApp(t, "election=example&view=data");
  await choose(elsewhere, { "saved.zip": readFileSync(await (await download).path()) });
  await elsewhere.getByText("9 polls").waitFor();
});
