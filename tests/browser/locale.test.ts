import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createDirectorySource } from "../../web/publish/server.ts";
import { createPage, openApp, publishElection, serveFiles, waitUntilIdle } from "../support/browser.ts";
import { assertInputError, createTempDirectory, skipUnlessInstalled } from "../support/cli.ts";
import { createEditedExample } from "../support/elections.ts";
import { readText } from "../support/files.ts";

function writeMessages(messages: object): string {
  const path = join(createTempDirectory(), "messages.json");
  writeFileSync(path, JSON.stringify(messages));
  return path;
}

test("an unknown locale, and a translation with an unknown argument, are rejected", () => {
  assertInputError(["forecast", "example", "--locale", "it"], /no catalogue for the locale "it"/);
  assertInputError(["forecast", "example", "--locale", "no such"], /expected a language tag/);
  assertInputError(
    ["polls", "example", "--messages", writeMessages({ Party: "{x}" })],
    /unknown argument \{x\}/,
  );
});

test("the election picker is in the page's language", skipUnlessInstalled("uk-2024"), async (t) => {
  const page = await openApp(t, "election=example&view=data&locale=de");
  const names = await page.getByLabel("Wahl", { exact: true }).locator("option").allTextContents();
  assert.ok(names.includes("Vereinigtes Königreich 2024"), names.join());
});

test("a publisher's catalogue reaches the summary, the app and the single file, and a link chooses another", async (t) => {
  const election = createEditedExample({ "election.json": (text) => text.replace("{", '{"locale": "it",') });
  const site = publishElection(
    election,
    "--messages",
    writeMessages({ Party: "Partito", "Add polls": "Aggiungi sondaggi" }),
  );
  assert.match(readText(site, "index.html"), /<html lang="it">[^]*12 marzo 2021[^]*Partito/);
  const url = await serveFiles(createDirectorySource(site));
  const page = await createPage(t, { serviceWorkers: "block" });
  const catalogues: string[] = [];
  page.on("request", (request) =>
    catalogues.push(...(request.url().match(/locale-\w+|site\.messages/) ?? [])),
  );
  for (const address of [url, pathToFileURL(join(site, "offline.html")).href]) {
    await page.goto(`${address}#view=data`);
    await page.getByRole("button", { name: "Aggiungi sondaggi" }).waitFor();
  }
  await page.goto(`${url}#view=data&locale=de`);
  await waitUntilIdle(page);
  assert.equal(await page.locator("html").getAttribute("lang"), "de");
  assert.deepEqual(catalogues, ["site.messages", "locale-de"]);
});
