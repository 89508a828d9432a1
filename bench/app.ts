// The cost of the app's frames, and its memory over a long session.

import type { Page } from "playwright-core";
import { createDirectorySource, startServer } from "../web/publish/server.ts";
import { createPhonePage, launchBrowser, publishSite, waitUntilIdle } from "./browser.ts";
import { type BenchmarkSection, computeMedian, formatMs, MAIN_ELECTION } from "./measure.ts";

const CHANGE_COUNTS = [60, 120];

const takeFrames = (page: Page): Promise<number[]> =>
  page.evaluate(() => {
    const durations = performance.getEntriesByName("hustings-frame").map(({ duration }) => duration);
    performance.clearMeasures();
    return durations;
  });

async function measureFrames(page: Page): Promise<string[]> {
  await page.mouse.move(4, 4, { steps: 2 }); // starts the engine, which must not compete with the frames
  await page.waitForSelector("html[data-threads]");
  const map = page.locator('[data-figure="map"] .chart').first();
  await map.scrollIntoViewIfNeeded();
  await waitUntilIdle(page);
  const box = (await map.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const movePointer = (part: number): Promise<void> =>
    page.mouse.move(box.x + box.width * part, box.y + box.height * part, { steps: 30 });
  // By the thread's own clock, since WebGL in software keeps taking the core away.
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const getScriptSeconds = async (): Promise<number> =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration")
      ?.value ?? NaN;
  await movePointer(0.3);
  await takeFrames(page);
  const before = await getScriptSeconds();
  await movePointer(0.8);
  const spent = 1000 * ((await getScriptSeconds()) - before);
  const moving = await takeFrames(page);
  await page.waitForTimeout(700);
  await takeFrames(page);
  await page.waitForTimeout(1500);
  return [
    formatMs(spent / moving.length),
    formatMs(computeMedian(moving)),
    String((await takeFrames(page)).length),
  ];
}

/** Both WebAssembly memories and the JavaScript heap, after each of CHANGE_COUNTS further changes. */
async function measureMemory(page: Page): Promise<string[]> {
  const session = await page.context().newCDPSession(page);
  await page.setViewportSize({ width: 360, height: 240 }); // painting in software would take most of the time
  const sizes: string[] = [];
  for (const count of CHANGE_COUNTS) {
    const inWasm = await page.evaluate(
      async ([changes, main]) => {
        let memoryBytes = NaN;
        for (let change = 0; change < changes; change++) {
          const [election, party] =
            change % 20 < 10 && main !== "example" ? [main, "lab"] : ["example", "alp"];
          const scenario = JSON.stringify({ votes: [{ party, share: 0.3 + change / changes / 4 }] });
          performance.clearMeasures();
          const drawn = window.waitForForecast(false);
          location.replace(`#${new URLSearchParams({ election, scenario }).toString()}`);
          ({ memoryBytes } = await drawn);
        }
        return memoryBytes;
      },
      [count, MAIN_ELECTION] as const,
    );
    await session.send("HeapProfiler.collectGarbage");
    sizes.push(`${((inWasm + (await session.send("Runtime.getHeapUsage")).usedSize) / 1e6).toFixed(1)} MB`);
  }
  return sizes;
}

export const appSection: BenchmarkSection = {
  title: "Frames and memory",
  async run() {
    const directory = publishSite("two-elections", ...new Set([MAIN_ELECTION, "example"]));
    const { server, url } = await startServer(createDirectorySource(directory), 0, {});
    const browser = await launchBrowser();
    const page = await createPhonePage(browser);
    await page.goto(url);
    await waitUntilIdle(page);
    const values = [...(await measureFrames(page)), ...(await measureMemory(page))];
    await browser.close();
    server.close().closeAllConnections();
    const names = [
      "A frame, with the pointer crossing the map: CPU",
      "The same frame: elapsed",
      "Frames in 1.5 s of idleness",
      `Memory after ${CHANGE_COUNTS[0]} changes of election and scenario`,
      `Memory after ${CHANGE_COUNTS[1]} more`,
    ];
    return {
      method: `\`${MAIN_ELECTION}\` at 390 px, without threads. Memory is both WebAssembly modules' and the page's JavaScript heap.`,
      headings: ["Measure", "Value"],
      rows: names.map((name, index) => [name, values[index] ?? ""]),
    };
  },
};
