// Behaviour that depends on the device or the browser: touch, canvas limits, history and the network.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { createPage, openApp, openView, serveApp, waitUntilIdle } from "../support/browser.ts";

const PHONE = { viewport: { width: 360, height: 480 }, hasTouch: true, isMobile: true };

const getLinkParameter = (page: Page, key: string) =>
  new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);

test("a swipe that starts on a slider scrolls the page, and a horizontal drag moves the slider", async (t) => {
  const page = await openApp(t, "election=example&view=what-if", PHONE);
  const session = await page.context().newCDPSession(page);
  const slider = page.getByRole("slider", { name: "Labor" });
  /** Touches the slider at 80% of its width, and moves by (dx, dy) in six steps. Returns the scroll distance. */
  async function swipeFromSlider(dx: number, dy: number): Promise<number> {
    await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const box = (await slider.boundingBox())!;
    const initialScroll = await page.evaluate(() => scrollY);
    for (let step = 0; step <= 6; step++) {
      const point = {
        x: box.x + 0.8 * box.width + (dx * step) / 6,
        y: box.y + box.height / 2 + (dy * step) / 6,
      };
      await session.send("Input.dispatchTouchEvent", {
        type: step === 0 ? "touchStart" : "touchMove",
        touchPoints: [point],
      });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await waitUntilIdle(page);
    return (await page.evaluate(() => scrollY)) - initialScroll;
  }

  await swipeFromSlider(-60, 4);
  const scenario = getLinkParameter(page, "scenario");
  const { share } = JSON.parse(scenario ?? "").votes[0];
  assert.ok(share > 0.4 && share < 0.65, String(share));

  const value = await slider.inputValue();
  assert.ok((await swipeFromSlider(6, -150)) > 50);
  assert.equal(getLinkParameter(page, "scenario"), scenario);
  assert.equal(await slider.inputValue(), value);
});

test("the canvas stays within a device's 4,096-pixel limit", async (t) => {
  const page = await createPage(t, { viewport: { width: 360, height: 1500 }, deviceScaleFactor: 3 });
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    const getParameter = Object.getOwnPropertyDescriptor(prototype, "getParameter")!.value;
    prototype.getParameter = function (name) {
      return name === this.MAX_TEXTURE_SIZE ? 4096 : getParameter.call(this, name);
    };
  });
  await page.goto(`${await serveApp()}#election=example`);
  await waitUntilIdle(page);
  const canvas = page.locator("canvas");
  assert.equal(await canvas.getAttribute("height"), "4096");
  assert.ok((await canvas.boundingBox())!.height >= 1500);
});

test("Back undoes a change of date and of seat, and Share offers the link", async (t) => {
  const page = await openApp(t, "election=example&view=seat&seat=albany", {
    viewport: { width: 600, height: 400 },
  });
  await page.getByRole("searchbox").fill("Vasse");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { level: 1, name: /Vasse/ }).waitFor();
  await page.goBack();
  await page.getByRole("heading", { level: 1, name: /Albany/ }).waitFor();

  await openView(page, "Forecast");
  const slider = page.getByRole("slider", { name: "Show the forecast as of" });
  await slider.focus();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowLeft");
  const ringOffset = await slider.evaluate((element) => parseFloat(getComputedStyle(element).outlineOffset));
  assert.ok(ringOffset <= -8, "the label overlaps the top 6 pixels of the slider");
  await waitUntilIdle(page);
  assert.ok(getLinkParameter(page, "as-of"));
  await page
    .getByRole("button", { name: /^Share/ })
    .last()
    .click();
  await page.getByRole("button", { name: "Link", exact: true }).click();
  await waitUntilIdle(page);
  assert.equal(await page.getByLabel("Link to this view").inputValue(), page.url());
  await page.goBack();
  assert.deepEqual([getLinkParameter(page, "view"), getLinkParameter(page, "as-of")], ["forecast", null]);
});

test("a failed download offers Retry in plain words, and the message clears", async (t) => {
  const page = await openApp(t, "election=example", {
    viewport: { width: 600, height: 400 },
    serviceWorkers: "block",
  });
  await page.context().setOffline(true);
  await openView(page, "Polls");
  assert.match(
    String(await page.getByRole("alert").first().textContent()),
    /^Part of this page could not be downloaded/,
  );
  await page.context().setOffline(false);
  await page.getByRole("button", { name: "Retry" }).first().click();
  await page.locator('[data-figure="trend"]').waitFor();
  await waitUntilIdle(page);
  assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
});
