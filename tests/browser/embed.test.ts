import assert from "node:assert/strict";
import { test } from "node:test";
import { ISOLATION_HEADERS } from "../../web/publish/headers.ts";
import { createDirectorySource } from "../../web/publish/server.ts";
import { renderEmbedSnippet } from "../../web/site/snippet.ts";
import {
  getHeadline,
  serveFiles,
  createPage,
  publishElection,
  waitUntilIdle,
  getThreadCount,
} from "../support/browser.ts";
import { runCliJson } from "../support/cli.ts";

const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'";
const files = createDirectorySource(publishElection("example"));
const { headline } = runCliJson("forecast", "example");

/** An article on another site than the app's, which records every message that its frames send. Only the full browser isolates those frames. */
async function article(t, body: string) {
  const text = `<!doctype html><script>heard = []; addEventListener("message", ({ data }) => heard.push(data))</script>
    <h1>An article</h1>${body}<p style="height: 3000px">More of the article.</p>`;
  const page = await createPage(t, { viewport: { width: 700, height: 900 } });
  await page.goto((await serveFiles(async () => text)).replace("localhost", "127.0.0.1"));
  return page;
}

async function frameOf(page, place: number) {
  const element = page.locator("iframe").nth(place);
  await element.scrollIntoViewIfNeeded();
  const frame = await (await element.elementHandle()).contentFrame();
  await waitUntilIdle(frame);
  return frame;
}

const contentHeight = (frame) =>
  frame.evaluate(() => Math.ceil(document.body.getBoundingClientRect().height));

async function assertFits(page, place: number, frame) {
  const height = await contentHeight(frame);
  await page.waitForFunction(
    ([i, expected]) => document.querySelectorAll("iframe")[i].clientHeight === expected,
    [place, height],
  );
  return height;
}

test("two embeds in an article resize, let it scroll, and agree with threads and without", async (t) => {
  const [isolated, plain] = [
    await serveFiles(files, ISOLATION_HEADERS),
    await serveFiles(files, { "Content-Security-Policy": STRICT }),
  ];
  const page = await article(
    t,
    `${renderEmbedSnippet(isolated, "embed=headline", "Forecast")}<hustings-embed src="${plain}" embed="headline" theme="dark"></hustings-embed>`,
  );
  const frames = [await frameOf(page, 0), await frameOf(page, 1)];
  assert.ok((await getThreadCount(frames[0])) > 1);
  assert.equal(await getThreadCount(frames[1]), 1);
  assert.equal(await getHeadline(frames[0]), headline);
  assert.equal(await frames[0].locator("#app").textContent(), await frames[1].locator("#app").textContent());
  assert.equal(await frames[1].locator("html").getAttribute("data-theme"), "dark");

  const wide = await assertFits(page, 0, frames[0]);
  await assertFits(page, 1, frames[1]);
  await page.setViewportSize({ width: 360, height: 900 });
  await frames[0].waitForFunction(
    (before) => Math.ceil(document.body.getBoundingClientRect().height) !== before,
    wide,
  );
  await assertFits(page, 0, frames[0]);

  await page.evaluate(() => scrollTo(0, 0));
  await page.locator("iframe").first().hover();
  await page.mouse.wheel(0, 300);
  await page.waitForFunction(() => scrollY > 100);
});

/** In the host page: the messages that it has received. */
declare const heard: unknown[];

test("a frame tells its height in the Datawrapper, AMP and Pym messages", async (t) => {
  const page = await article(
    t,
    `<iframe width="600" src="${await serveFiles(files)}?childId=graphic#embed=headline"></iframe>`,
  );
  const height = await contentHeight(await frameOf(page, 0));
  await page.waitForFunction((last) => heard.at(-1) === last, `pymxPYMxgraphicxPYMxheightxPYMx${height}`);
  assert.deepEqual(await page.evaluate(() => heard.slice(-3, -1)), [
    { "datawrapper-height": { graphic: height } },
    { sentinel: "amp", type: "embed-size", height },
  ]);
});

test("a map of fixed height fits its frame, and asks for no other", async (t) => {
  const page = await article(
    t,
    `<iframe width="600" height="520" src="${await serveFiles(files)}?height=fixed#embed=map"></iframe>`,
  );
  assert.ok((await contentHeight(await frameOf(page, 0))) <= 520);
  assert.deepEqual(await page.evaluate(() => heard), []);
});

test("a sandboxed frame works whether or not its host sends a CORS header", async (t) => {
  const hosts = [await serveFiles(files, { "Access-Control-Allow-Origin": "*" }), await serveFiles(files)];
  const page = await article(
    t,
    hosts
      .map((url) => `<iframe sandbox="allow-scripts" width="600" src="${url}#embed=headline"></iframe>`)
      .join(""),
  );
  for (const place of hosts.keys()) {
    const frame = await frameOf(page, place);
    assert.equal(await getHeadline(frame), headline);
    assert.equal(frame.url().includes("offline.html"), place === 1);
  }
});
