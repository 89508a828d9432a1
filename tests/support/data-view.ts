// Operating the Data view.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ZipEntry } from "node:zlib";
import type { Page } from "playwright-core";
import { waitUntilIdle } from "./browser.ts";
import { createTempDirectory } from "./cli.ts";
import { getTutorialTable } from "./tutorial.ts";

export async function pressButton(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
  await waitUntilIdle(page);
}

export async function chooseFiles(
  page: Page,
  files: Record<string, string | Buffer>,
  button = "Choose files",
): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button, exact: true }).click();
  await (
    await chooser
  ).setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );
}

/** Presses `button`, and returns the path of the file that it downloads. */
export async function downloadFile(page: Page, button: string): Promise<string> {
  const event = page.waitForEvent("download");
  await page.getByRole("button", { name: button, exact: true }).first().click();
  const download = await event;
  const path = join(createTempDirectory(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** Returns a new directory that holds the entries of the .zip at `path`. */
export function extractZip(path: string): string {
  const directory = createTempDirectory();
  for (const entry of ZipEntry.read(readFileSync(path))) {
    mkdirSync(dirname(join(directory, entry.name)), { recursive: true });
    writeFileSync(join(directory, entry.name), entry.contentSync());
  }
  return directory;
}

/** Types a poll of the example election. */
export async function typeExamplePoll(page: Page, pollster: string, laborPercent: number): Promise<void> {
  const fields = {
    Pollster: pollster,
    Sample: "5000",
    "Fieldwork ended": "2021-03-11",
    "Labor %": laborPercent,
    "Lib/Nat %": 100 - laborPercent,
  };
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(String(value));
  await pressButton(page, "Add the poll");
}

/** Makes and opens an election from the tutorial's tables. */
export async function createTutorialElection(
  page: Page,
  name: string,
  polls = getTutorialTable("polls.csv"),
): Promise<void> {
  await pressButton(page, "New election");
  await chooseFiles(page, { "2026.csv": getTutorialTable("2026.csv"), "polls.csv": polls });
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Election day").fill("2030-05-09");
  await page.getByText(`${name}, on 9 May 2030`).waitFor();
  await pressButton(page, "See the forecast");
  await page.locator('[data-figure="map"]').waitFor();
  await waitUntilIdle(page);
}
