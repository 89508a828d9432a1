// Every feature of the engine through the library: under Node, and in a browser with and without threads.

import { launchChromium } from "../scripts/browsers.ts";
import type { Args, Op } from "../web/engine/engine.ts";
import type { ElectionInfo, ForecastReply } from "../web/engine/messages.ts";
import { readUserFile } from "../web/files/disk.ts";
import { readBuiltInElection, resolveElection, isBuiltIn } from "../web/library/built-in.ts";
import { type Hustings, start } from "../web/library/node.ts";
import { ISOLATION_HEADERS } from "../web/publish/headers.ts";
import { createDirectorySource, startServer } from "../web/publish/server.ts";
import { writeSyntheticElection } from "./synthetic.ts";
import { MAIN_ELECTION, formatMs, type BenchmarkSection } from "./measure.ts";

interface BenchmarkStep {
  feature: string;
  op: Op;
  args: object;
}

const createStep = <Name extends Op>(feature: string, op: Name, args: Args<Name>): BenchmarkStep => ({
  feature,
  op,
  args,
});
const subtractDays = (iso: string, days: number): string =>
  new Date(Date.parse(iso) - days * 86_400_000).toISOString().slice(0, 10);

/** A reader's visit, in which each request differs from the last, so that none is answered from memory. */
function createSessionSteps(
  packed: string,
  info: ElectionInfo,
  forecast: ForecastReply,
  threads: number,
): BenchmarkStep[] {
  const setup = { election: "it", threads };
  const [leader, runnerUp] = forecast.parties.toSorted((a, b) => b.seats.mean - a.seats.mean);
  const party = leader?.id ?? "";
  const upsets = forecast.seats
    .filter(({ win }) => (win[party] ?? 0) > 0.02)
    .sort((a, b) => (a.win[party] ?? 0) - (b.win[party] ?? 0));
  const pins = upsets.slice(0, 3).map(({ id }) => ({ seat: id, party }));
  const declared = info.seats
    .slice(0, info.seats.length / 5)
    .flatMap(({ id, winner }) => (winner ? [{ seat: id, winner }] : []));
  return [
    createStep("Load", "open", { election: "it", packed }),
    createStep("Poll refit", "polls", { setup }),
    createStep("Forecast", "forecast", { setup }),
    createStep("One seat", "seat", { setup, seat: pins[0]?.seat }),
    createStep("A coalition", "coalition", { setup, parties: [party, runnerUp?.id ?? ""] }),
    createStep("Path to a majority", "path", { setup, party }),
    createStep("Scoring", "score", { setup }),
    createStep("Export, first slice of winners", "export", { setup, file: "winners.csv" }),
    createStep("Date slider", "forecast", {
      setup: { ...setup, as_of: subtractDays(info.default_as_of, 20) },
    }),
    createStep("What if", "forecast", {
      setup: { ...setup, scenario: { votes: [{ party, share: (leader?.vote.mean ?? 0) - 0.04 }] } },
    }),
    createStep("Three pinned upsets", "forecast", { setup: { ...setup, scenario: { pins } } }),
    ...(declared.length > 0
      ? [createStep("A fifth declared", "forecast", { setup: { ...setup, scenario: { declared } } })]
      : []),
  ];
}

/** Users' own tables, at the size of a real election. */
async function createImportSteps(threads: number): Promise<BenchmarkStep[]> {
  const directory = writeSyntheticElection(650, 600);
  const [forecast, odds, results] = await Promise.all(
    ["forecast", "odds", "result"].map(async (name) => readUserFile(`${directory}/${name}.csv`)),
  );
  const setup = { election: "it", threads };
  return [
    createStep("Import", "open", { election: "it", ...(await resolveElection(directory)) }),
    createStep("Scoring a table", "score", { setup, forecast }),
    createStep("Odds", "odds", { setup, odds, marking: { results } }),
    createStep("Backtest", "backtest", { election: "it", threads }),
  ];
}

/** Runs in the page too, so it uses nothing from around it. The first pass only warms the code. */
async function timeSteps([hustings, steps]: readonly [Hustings, BenchmarkStep[]]): Promise<number[]> {
  const times: number[] = [];
  for (const { op, args } of [...steps, ...steps]) {
    const startTime = performance.now();
    await hustings.ask(op, args);
    times.push(performance.now() - startTime);
  }
  return times.slice(steps.length);
}

export const featuresSection: BenchmarkSection = {
  title: "Each feature through the library",
  async run() {
    const quiet = { onWarning: (): void => undefined };
    const node = await start({ threads: 2, ...quiet });
    const inputs: [string, (threads: number) => BenchmarkStep[] | Promise<BenchmarkStep[]>][] = [];
    for (const id of new Set(["example", MAIN_ELECTION, "uk-next", "au-2025"].filter(isBuiltIn))) {
      const election = await node.open(id);
      const forecast = await election.forecast({ sims: 2000 });
      inputs.push([
        `\`${id}\``,
        (threads) => createSessionSteps(readBuiltInElection(id), election.info, forecast, threads),
      ]);
    }
    inputs.push(["650 generated seats", createImportSteps]);

    const browser = await launchChromium();
    const dist = createDirectorySource("dist");
    const { server, url } = await startServer(
      async (path) => (path === "index.html" ? "<!doctype html>" : dist(path)),
      0,
      ISOLATION_HEADERS,
    );
    const page = await browser.newPage();
    await page.goto(url);
    const startInBrowser = (threads: number) =>
      page.evaluateHandle(
        async ([library, threads]) => {
          const module = (await import(library)) as typeof import("../web/library/browser.ts");
          return module.start({ threads, onWarning: () => undefined });
        },
        [`${url}library/browser.js`, threads] as const,
      );
    const [single, threaded] = [await startInBrowser(1), await startInBrowser(2)];

    const rows: string[][] = [];
    for (const [input, createSteps] of inputs) {
      const [one, two] = [await createSteps(1), await createSteps(2)];
      const columns = [
        await timeSteps([node, two]),
        await page.evaluate(timeSteps, [threaded, two] as const),
        await page.evaluate(timeSteps, [single, one] as const),
      ];
      rows.push(
        ...one.map(({ feature }, i) => [
          i === 0 ? input : "",
          feature,
          ...columns.map((times) => formatMs(times[i] ?? NaN)),
        ]),
      );
    }
    await browser.close();
    server.close();
    node.close();
    return {
      method:
        "One request each, in this order, with 50,000 simulations where it simulates, once the code is warm.",
      headings: ["Input", "Feature", "Node, 2 threads", "Chromium, 2 threads", "Chromium, no threads"],
      rows,
    };
  },
};
