// The app as a reader operates it: by keyboard, by finger and by link.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { serveApp, createPage, openApp, waitUntilIdle } from "../support/browser.ts";
import { runCli } from "../support/cli.ts";

const PHONE = { viewport: { width: 360, height: 480 }, hasTouch: true, isMobile: true };

const headline = (page: Page) => page.getByRole("heading", { level: 1 }).textContent();

async function tabTo(page: Page, target: Locator, key = "Tab") {
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press(key);
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  assert.fail(`The keyboard never reached ${target.toString()}`);
}

/** How many times the page draws with WebGL in the next while. */
function drawsIn(page: Page, milliseconds: number, action = "") {
  return page.evaluate(
    async ([wait, fragment]) => {
      const prototype = WebGL2RenderingContext.prototype;
      const clear = Object.getOwnPropertyDescriptor(prototype, "clear")!.value;
      let draws = 0;
      prototype.clear = function (mask) {
        draws++;
        clear.call(this, mask);
      };
      if (fragment) location.hash = fragment;
      await new Promise((resolve) => setTimeout(resolve, wait));
      prototype.clear = clear;
      return draws;
    },
    [milliseconds, action] as const,
  );
}

async function download(page: Page, button: Locator) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFile(await file.path());
}

test("the keyboard alone finds a seat, changes a vote and reads the new headline", async (t) => {
  const page = await openApp(t, "election=example", { viewport: { width: 700, height: 400 } });
  const before = await headline(page);
  const tab = (name: string) => page.getByRole("navigation").getByRole("button", { name });

  await tabTo(page, tab("Seat"));
  assert.equal(await tab("Seat").evaluate((element) => getComputedStyle(element).outlineStyle), "solid");
  await page.keyboard.press("Enter");
  await tabTo(page, page.getByRole("searchbox"));
  await page.keyboard.type("kalg\n");
  await waitUntilIdle(page);
  assert.match(String(await headline(page)), /Kalgoorlie/);

  await tabTo(page, tab("What if"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await waitUntilIdle(page);
  await tabTo(page, page.getByRole("slider").first());
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("PageDown");
  await tabTo(page, tab("Forecast"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await waitUntilIdle(page);
  assert.match(String(before), /Labor majority/);
  assert.doesNotMatch(String(await headline(page)), /Labor majority/);

  await page.goBack();
  await page.waitForSelector('nav [aria-pressed="true"]:text("What if")');
});

test("a finger scrolls the page over the map, pinches it and taps a seat", async (t) => {
  const page = await openApp(t, "election=example", { ...PHONE, deviceScaleFactor: 3 });
  const map = page.locator("[data-figure=map] .chart");
  await map.evaluate((element) => element.scrollIntoView());
  const cdp = await page.context().newCDPSession(page);
  async function gesture(...moments: number[][][]) {
    for (const [i, fingers] of [...moments, []].entries()) {
      const type = i === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      await cdp.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y]) => ({ x, y })) });
    }
  }

  await gesture(...[20, 40, 60].map((apart) => [180 - apart, 180 + apart].map((x) => [x, 200])));
  await page.waitForSelector('[aria-label="Zoom out"]:not([aria-disabled])');
  assert.equal(await page.evaluate(() => visualViewport?.scale), 1);
  assert.equal(await page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.width), 3 * 360);

  await page.touchscreen.tap(180, 200);
  assert.equal(await map.count(), 1, "the first tap only shows the seat's chances");
  await page.touchscreen.tap(180, 200);
  await page.waitForSelector("[data-figure=why]");

  await page.locator("[data-figure=seat-map] .chart").evaluate((element) => element.scrollIntoView());
  const top = await page.evaluate(() => scrollY);
  await gesture(...[100, 160, 220].map((y) => [[180, y]]));
  await page.waitForFunction((from) => scrollY < from - 50, top);
});

test("nothing is drawn when idle or out of sight, and a lost context recovers", async (t) => {
  const page = await openApp(t, "election=example&embed=headline", {
    viewport: { width: 400, height: 400 },
    deviceScaleFactor: 1,
  });
  const picture = await page.screenshot();
  assert.equal(await drawsIn(page, 400), 0);

  await page.locator("canvas").evaluate(async (canvas: HTMLCanvasElement) => {
    const control = canvas.getContext("webgl2")!.getExtension("WEBGL_lose_context")!;
    const after = (name: string) =>
      new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
    control.loseContext();
    await after("webglcontextlost");
    control.restoreContext();
    await after("webglcontextrestored");
  });
  assert.ok((await page.screenshot()).equals(picture));

  assert.ok((await drawsIn(page, 200, "election=example&embed=seats")) > 0);
  await page.locator("#app").evaluate(async (app) => {
    app.style.marginTop = "2000px";
    await new Promise((resolve) => new IntersectionObserver(() => setTimeout(resolve, 100)).observe(app));
  });
  assert.equal(await drawsIn(page, 200, "election=example&embed=map"), 0);
  await page.waitForSelector("[data-figure=map]", { state: "attached" });
});

test("a chart is saved as PNG, SVG and CSV, and a hostile name stays text", async (t) => {
  const hostile = "=1+1</script><img onerror=x>";
  const page = await createPage(t, { viewport: { width: 900, height: 500 }, serviceWorkers: "block" });
  await page.route(/example.*\.json/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ body: (await response.text()).replaceAll('"Labor"', JSON.stringify(hostile)) });
  });
  await page.goto(`${await serveApp()}#election=example&embed=outcomes`);
  await waitUntilIdle(page);
  await page.getByRole("button", { name: /^Share/ }).click();
  const save = (name: string) => download(page, page.getByRole("button", { name, exact: true }));

  const svg = await page.evaluate(
    (text) => {
      const { documentElement: root } = new DOMParser().parseFromString(text, "image/svg+xml");
      const words = [...root.querySelectorAll("text")].map((element) => element.textContent).join("\n");
      return {
        width: Number(root.getAttribute("width")),
        words,
        strays: root.querySelectorAll("img, parsererror").length,
      };
    },
    String(await save("SVG")),
  );
  assert.equal(svg.strays, 0);
  for (const part of [hostile, String(await headline(page)), "Source: Hustings"])
    assert.ok(svg.words.includes(part), part);

  const png = await save("PNG");
  assert.equal(png.toString("ascii", 1, 4), "PNG");
  assert.equal(png.readUInt32BE(16), 2 * svg.width);
  assert.ok(String(await save("CSV")).includes(`\r\n'${hostile} majority,`));
  assert.equal(await page.locator("#app img").count(), 0);
});

test("a broken election, option or link is explained, and the app keeps running", async (t) => {
  const page = await createPage(t, { viewport: { width: 600, height: 300 }, serviceWorkers: "block" });
  await page.goto(`${await serveApp()}#election=example&embed=headline`);
  await waitUntilIdle(page);
  const good = await headline(page);
  const follow = async (fragment: string, message: RegExp | string) => {
    await page.evaluate((hash) => (location.hash = hash), `election=example&embed=headline&${fragment}`);
    await page.getByRole("alert").filter({ hasText: message }).waitFor();
    assert.equal(await headline(page), good);
  };

  await follow("scenario=%7B%22votes%22:%5B", /link is damaged/);
  const rejection = runCli("forecast", "example", "--vote", "whigs=40").stderr;
  await follow(`scenario=${encodeURIComponent('{"votes":[{"party":"whigs","share":0.4}]}')}`, /whigs/);
  assert.ok(rejection.includes(String(await page.getByRole("alert").textContent())), rejection);

  await page.route(/example.*\.json/, (route) => route.fulfill({ body: '{"format":1,"election":{"cont' }));
  await page.reload();
  await page
    .getByRole("alert")
    .filter({ hasText: /not valid JSON|damaged/ })
    .waitFor();
  await waitUntilIdle(page);
});
