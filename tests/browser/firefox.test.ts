import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { findBrowser, formatInstallInstructions } from "../../scripts/browsers.ts";
import { ISOLATION_HEADERS } from "../../web/publish/headers.ts";
import { createDirectorySource } from "../../web/publish/server.ts";
import { renderEmbedSnippet } from "../../web/site/snippet.ts";
import { serveFiles, publishElection, IDLE_SELECTOR } from "../support/browser.ts";
import { runCliJson } from "../support/cli.ts";

const executablePath = findBrowser("firefox");

/** On Linux it runs on a virtual display, since headless it has no WebGL. */
async function launchFirefox(t) {
  const screen =
    process.platform === "linux" &&
    spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const launching = (async () =>
    launch({
      browser: "firefox",
      executablePath,
      headless: !screen,
      env: {
        ...process.env,
        ...(screen && { DISPLAY: `:${parseInt((await once(screen.stdout, "data"))[0])}` }),
      },
      extraPrefsFirefox: { "webgl.force-enabled": true },
      timeout: 120_000,
    }))();
  t.after(() => launching.then((browser) => browser.close()).finally(() => screen && screen.kill()));
  return launching;
}

async function appText(page) {
  await page.waitForSelector(IDLE_SELECTOR);
  assert.equal(await page.evaluate(() => document.querySelector("#summary-status")?.textContent), undefined);
  return page.$eval("#app", (app) => app.textContent);
}

test(
  "the main flows work in Firefox",
  { skip: !executablePath && formatInstallInstructions("firefox") },
  async (t) => {
    const browser = await launchFirefox(t);
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    await page.setViewport({ width: 1024, height: 700 });
    const site = publishElection("example");
    const { headline } = runCliJson("forecast", "example");
    const press = (name: string) => page.click(`::-p-xpath(//nav//button[.="${name}"])`);

    await t.test("the forecast with threads, a seat and the scorecard", async () => {
      await page.goto(await serveFiles(createDirectorySource(site), ISOLATION_HEADERS));
      assert.ok((await appText(page)).includes(headline));
      await press("Seat");
      await page.waitForSelector("html[data-threads]");
      assert.ok(await page.evaluate(() => Number(document.documentElement.dataset.threads) > 1));
      await page.waitForSelector("input[type=search]");
      await page.type("input[type=search]", "Riverton\n");
      assert.ok(
        (await appText(page)).includes(runCliJson("forecast", "example", "--seat", "Riverton").headline),
      );
      await press("Scorecard");
      assert.match(await appText(page), /Brier/);
    });

    await t.test("an embed on another site, which resizes", async () => {
      const snippet = renderEmbedSnippet(
        await serveFiles(createDirectorySource(site)),
        "embed=headline",
        "Forecast",
      );
      await page.goto(
        (await serveFiles(async () => `<!doctype html>${snippet}`)).replace("localhost", "127.0.0.1"),
      );
      const frame = await page.waitForFrame((each) => each.url().includes("embed="));
      assert.ok((await appText(frame)).includes(headline));
      const height = await frame.evaluate(() => Math.ceil(document.body.getBoundingClientRect().height));
      await page.waitForFunction(
        (expected) => document.querySelector("iframe")?.clientHeight === expected,
        {},
        height,
      );
    });

    await t.test("the single file from disk", async () => {
      await page.goto(pathToFileURL(join(site, "offline.html")).href);
      assert.ok((await appText(page)).includes(headline));
    });
  },
);
