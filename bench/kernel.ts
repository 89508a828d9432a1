// The simulation itself: beside other simulators, and as its inputs grow.

import { execFileSync } from "node:child_process";
import { basename, dirname } from "node:path";
import { sendRequest, type Engine } from "../web/engine/engine.ts";
import { startEngine } from "../web/engine/node.ts";
import { resolveElection, isBuiltIn } from "../web/library/built-in.ts";
import { writeSyntheticElection } from "./synthetic.ts";
import {
  formatInteger,
  MAIN_ELECTION,
  formatMegabytes,
  formatMs,
  type BenchmarkSection,
  measureMs,
  formatRatio,
  measureInTurns,
} from "./measure.ts";

const SIMS = 50_000;
const ROUND_COUNT = 7;
const LIST_BASELINE = "bench/baselines/dhondt.js";
const OWN_BASELINES = ["bench/baselines/simulate.js", "bench/baselines/simulate.py"];

function runBaseline(script: string): Promise<number> {
  const output = execFileSync(script.endsWith(".py") ? "python3" : "node", [script, String(SIMS)], {
    encoding: "utf8",
  });
  const { sims, seconds } = JSON.parse(output) as { sims: number; seconds: number };
  return Promise.resolve((1000 * seconds * SIMS) / sims);
}

/** One case on an engine of its own. */
interface EngineCase {
  engine: Engine;
  measure: (round: number) => Promise<number>;
}

/** A whole forecast request once the code is warm. A new seed each time leaves no simulation to reuse. */
async function prepareForecastCase(election: string, threads: number): Promise<EngineCase> {
  const engine = await startEngine({ threads });
  await sendRequest(engine, "open", { election, ...(await resolveElection(election)) });
  const timeForecast = (seed: number, sims: number): Promise<number> =>
    measureMs(() =>
      engine.sendJson(JSON.stringify({ op: "forecast", args: { setup: { election, seed, sims, threads } } })),
    );
  for (const seed of [100, 101, 102]) await timeForecast(seed, 10_000);
  return { engine, measure: (round) => timeForecast(round + 1, SIMS) };
}

async function compareWithBaselines(
  elections: string[],
  scripts: string[],
): Promise<{ headings: string[]; rows: string[][] }> {
  const cases: (EngineCase & { election: string })[] = [];
  for (const election of elections.filter(isBuiltIn)) {
    for (const threads of [1, 2]) cases.push({ election, ...(await prepareForecastCase(election, threads)) });
  }
  const times = await measureInTurns(
    [...scripts.map((script) => () => runBaseline(script)), ...cases.map(({ measure }) => measure)],
    ROUND_COUNT,
  );
  const baselines = scripts.map((script, index) => ({
    name: `\`${basename(dirname(script))}/${basename(script)}\``,
    time: times[index] ?? NaN,
  }));
  const rows = baselines.map(({ name, time }) => [name, "1", formatMs(time), "", ...baselines.map(() => "")]);
  for (const [index, { election, engine }] of cases.entries()) {
    const time = times[scripts.length + index] ?? NaN;
    rows.push([
      `Hustings, \`${election}\``,
      String(engine.threads),
      formatMs(time),
      formatMegabytes(engine.getMemoryBytes()),
      ...baselines.map((baseline) => formatRatio(baseline.time / time)),
    ]);
    engine.close();
  }
  const headings = [
    "Simulator",
    "Threads",
    "Time",
    "Memory",
    ...baselines.map(({ name }) => `Speed against ${name}`),
  ];
  return { headings, rows };
}

/** From opening a packed election to its first forecast, with nothing to reuse. */
async function prepareOpeningCase(directory: string, sims: number): Promise<EngineCase> {
  const engine = await startEngine({ threads: 1 });
  const { files } = await resolveElection(directory);
  const { packed } = (await sendRequest(engine, "pack", { files })).value;
  const measure = (): Promise<number> =>
    measureMs(async () => {
      await sendRequest(engine, "open", { election: "it", packed });
      await sendRequest(engine, "forecast", { setup: { election: "it", sims } });
    });
  return { engine, measure };
}

export const kernelSection: BenchmarkSection = {
  title: "Simulation beside other simulators",
  async run({ baselines }) {
    return {
      method:
        `${formatInteger(SIMS)} simulations, the least time of ${ROUND_COUNT} turns each. Hustings is timed over a whole request under Node with the full model, ` +
        "tallies and JSON included. The baselines time only their loop, on 632 seats with a simpler model. " +
        "`au-2025` has 150 seats, each with a preferential count.",
      ...(await compareWithBaselines(
        [MAIN_ELECTION, "uk-next", "au-2025"],
        [...OWN_BASELINES, ...baselines],
      )),
    };
  },
};

export const listSection: BenchmarkSection = {
  title: "Party lists beside other simulators",
  async run({ baselines }) {
    return {
      method:
        `${formatInteger(SIMS)} simulations, timed as above. The D'Hondt baseline has 52 districts, 350 seats and a ` +
        "simpler model; any other baseline simulates Britain.",
      ...(await compareWithBaselines(
        ["es-2023", "de-2025", "de-2021", "nz-2023"],
        [LIST_BASELINE, ...baselines],
      )),
    };
  },
};

export const scalingSection: BenchmarkSection = {
  title: "Larger inputs",
  async run() {
    const cases: [seats: number, polls: number, sims: number, parties?: number][] = [
      [650, 600, SIMS],
      [6500, 600, SIMS],
      [650, 6000, SIMS],
      [650, 600, SIMS, 50],
      [650, 600, 10 * SIMS],
    ];
    const prepared: EngineCase[] = [];
    for (const [seats, polls, sims, parties = 5] of cases)
      prepared.push(await prepareOpeningCase(writeSyntheticElection(seats, polls, parties), sims));
    const times = await measureInTurns(
      prepared.map(({ measure }) => measure),
      ROUND_COUNT,
    );
    const rows = cases.map(([seats, polls, sims, parties = 5], index) => [
      ...[seats, polls, parties, sims].map(formatInteger),
      formatMs(times[index] ?? NaN),
      formatRatio((times[index] ?? NaN) / (times[0] ?? NaN)),
      formatMegabytes(prepared[index]?.engine.getMemoryBytes() ?? NaN),
    ]);
    return {
      method: `A generated plurality election on one thread, from opening it to its forecast: the least time of ${ROUND_COUNT} turns each.`,
      headings: ["Seats", "Polls", "Parties", "Simulations", "Time", "Against the first", "Memory"],
      rows,
    };
  },
};
