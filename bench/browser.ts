// What the sections that run the app in Chromium share.

import { execFileSync } from "node:child_process";
import type { Browser, Page } from "playwright-core";
import { launchChromium } from "../scripts/browsers.ts";
import { CLI_PATH, OUTPUT_DIRECTORY } from "./measure.ts";

/** One of the engine's answers to a forecast request. */
export interface DrawnForecast {
  isPreview: boolean;
  isError: boolean;
  /** The end of the frame that drew it. */
  drawnAt: number;
  /** Of both WebAssembly modules. */
  memoryBytes: number;
}

declare global {
  interface Window {
    /** Resolves when the next answer has been drawn. With `skipsPreviews`, it must be a full one. */
    waitForForecast(skipsPreviews: boolean): Promise<DrawnForecast>;
    longestTaskMs: number;
    /** Resolves to the time at which the app replaced the summary. */
    shownAt: Promise<number>;
  }
}

/** Runs in the page before the app does. */
function instrumentPage(): void {
  let answers: Omit<DrawnForecast, "drawnAt">[] = [];
  let waiters: { skipsPreviews: boolean; resolve: (forecast: DrawnForecast) => void }[] = [];
  Object.assign(window, { hustingsTiming: true, longestTaskMs: 0 });
  window.waitForForecast = (skipsPreviews) =>
    new Promise((resolve) => waiters.push({ skipsPreviews, resolve }));
  window.Worker = class extends Worker {
    /** The engine answers each message once, in order. */
    readonly requests: unknown[] = [];

    constructor(url: string | URL) {
      super(url);
      this.addEventListener(
        "message",
        ({ data }: MessageEvent<{ response: string; memoryBytes: number }>) => {
          const request = String(this.requests.shift());
          if (!request.startsWith('{"op":"forecast"')) return;
          const isError = data.response.startsWith('{"code"');
          answers.push({
            isPreview: request.includes('"preview":true'),
            isError,
            memoryBytes: data.memoryBytes,
          });
        },
      );
    }

    override postMessage(message: unknown): void {
      this.requests.push(message);
      super.postMessage(message);
    }
  };
  const measure = performance.measure.bind(performance);
  performance.measure = (name, options) => {
    const frame = measure(name, options);
    const uiBytes = (frame.detail as { memoryBytes: number }).memoryBytes;
    waiters = waiters.filter(({ skipsPreviews, resolve }) => {
      const answer = answers.find(({ isPreview, isError }) => isError || !(skipsPreviews && isPreview));
      if (answer)
        resolve({ ...answer, drawnAt: performance.now(), memoryBytes: answer.memoryBytes + uiBytes });
      return !answer;
    });
    answers = [];
    return frame;
  };
  new PerformanceObserver((list) => {
    window.longestTaskMs = Math.max(
      window.longestTaskMs,
      ...list.getEntries().map(({ duration }) => duration),
    );
  }).observe({ type: "longtask" });
  window.shownAt = new Promise((resolve) =>
    new MutationObserver(
      () => document.documentElement.dataset.stage === "app" && resolve(performance.now()),
    ).observe(document, {
      subtree: true,
      attributeFilter: ["data-stage"],
    }),
  );
}

export const launchBrowser = (): Promise<Browser> =>
  launchChromium({ prefersShell: true, usesGpuCompositing: true });

/** Returns the site's directory. */
export function publishSite(name: string, ...args: string[]): string {
  const directory = `${OUTPUT_DIRECTORY}/${name}`;
  execFileSync(process.execPath, [CLI_PATH, "publish", ...args, "--out", directory], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  return directory;
}

export const waitUntilIdle = (page: Page): Promise<unknown> =>
  page.waitForSelector('[data-stage="app"] #app[aria-busy="false"]', { timeout: 120_000 });

export async function createPhonePage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 390, height: 760 } });
  await page.addInitScript(instrumentPage);
  return page;
}

/** Changes the page's link, and returns the milliseconds until the first and the full answer were drawn. */
export function measureLinkChange(
  page: Page,
  keys: Record<string, string>,
): Promise<[first: number, full: number]> {
  return page.evaluate(async (fragment) => {
    const startTime = performance.now();
    const drawn = Promise.all([window.waitForForecast(false), window.waitForForecast(true)]);
    location.replace(`#${fragment}`);
    const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, 15_000));
    const [first, full] = (await Promise.race([drawn, timeout])) ?? [];
    return first && full && !full.isError
      ? [first.drawnAt - startTime, full.drawnAt - startTime]
      : [NaN, NaN];
  }, new URLSearchParams(keys).toString());
}
